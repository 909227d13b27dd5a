package pdf

import "golang.org/x/sys/windows"

// giveWay lets live rooms have the processor first. A failure leaves only the usual priority.
func giveWay() {
	_ = windows.SetPriorityClass(windows.CurrentProcess(), windows.BELOW_NORMAL_PRIORITY_CLASS)
}
