package room

// OccupyWorkers keeps all heavy work waiting until release is called.
func OccupyWorkers() (release func()) {
	for range cap(workers) {
		workers <- struct{}{}
	}
	return func() {
		for range cap(workers) {
			<-workers
		}
	}
}
