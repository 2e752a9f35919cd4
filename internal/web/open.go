package web

import (
	"os/exec"
	"runtime"
)

// OpenBrowser asks the desktop to show the page. No request can reach it.
func (s *Server) OpenBrowser() error {
	var opener *exec.Cmd
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", s.URL())
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", s.URL())
	default:
		opener = exec.Command("xdg-open", s.URL())
	}
	if err := opener.Start(); err != nil {
		return err
	}
	go func() { _ = opener.Wait() }() // some openers last as long as the browser
	return nil
}
