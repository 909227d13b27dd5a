package protocol

import (
	"reflect"
	"slices"
)

// Handler carries out one type of command on a T. It changes everything or nothing.
type Handler[T any] struct {
	command reflect.Type
	run     func(T, Command) error
}

// Handle makes a handler of a method, for the type of command that the method takes.
func Handle[T any, C Command](method func(T, C) error) Handler[T] {
	return Handler[T]{reflect.TypeFor[C](), func(target T, command Command) error { return method(target, command.(C)) }}
}

// Handlers finds the handler for each type of command.
type Handlers[T any] map[reflect.Type]func(T, Command) error

// Collect joins the lists of handlers that a package's files declare.
func Collect[T any](lists ...[]Handler[T]) Handlers[T] {
	all := Handlers[T]{}
	for _, handler := range slices.Concat(lists...) {
		all[handler.command] = handler.run
	}
	return all
}

// For returns the handler of a command, or nil.
func (h Handlers[T]) For(command Command) func(T, Command) error { return h[reflect.TypeOf(command)] }
