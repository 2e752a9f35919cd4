package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
)

func TestPlayPrintsItsURLAndServesUntilStopped(t *testing.T) {
	printed, stdout, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	finished := make(chan status, 1)
	go func() {
		a := &app{stdout: stdout, stderr: os.Stderr}
		finished <- a.execute(ctx, []string{"play", "--no-open", "--addr", "127.0.0.1:0"})
		_ = stdout.Close()
	}()

	url, _ := bufio.NewReader(printed).ReadString('\n')
	response, err := http.Get(strings.TrimSpace(url))
	if err != nil {
		t.Fatal(err)
	}
	page, _ := io.ReadAll(response.Body)
	_ = response.Body.Close()
	if !strings.Contains(string(page), "<title>Clausal</title>") {
		t.Errorf("%s serves %.200s", url, page)
	}
	stop()
	if s := <-finished; s != statusYes {
		t.Errorf("exit status %d", s)
	}
}
