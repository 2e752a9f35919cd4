package main

import (
	"os/exec"
	"runtime"
)

// openBrowser asks the desktop to show a page.
func openBrowser(url string) error {
	var opener *exec.Cmd
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", url)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	default:
		opener = exec.Command("xdg-open", url)
	}
	if err := opener.Start(); err != nil {
		return err
	}
	go func() { _ = opener.Wait() }() // some openers last as long as the browser
	return nil
}
