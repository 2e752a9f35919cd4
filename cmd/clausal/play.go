package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/web"
)

type playFlags struct {
	address string
	noOpen  bool
	hosts   []string
	timeout duration
	jobs    positive
}

func (a *app) playCommand() *cobra.Command {
	f := playFlags{timeout: duration(web.DefaultTimeout)}
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Open the game and the lab in a browser",
		Long: `Play serves the game and the lab until Ctrl-C. Its first line is the page's URL.
Games are saved in the browser, under that URL, so keep to one address.`,
		Example: `  clausal play
  clausal play --addr 127.0.0.1:9000 --no-open
  clausal play --addr 0.0.0.0:8729 --allow-host lecture.example   # for a class`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.play(cmd.Context(), &f) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.address, "addr", web.DefaultAddress, "listen at this `host:port`; port 0 takes a free one")
	flags.BoolVar(&f.noOpen, "no-open", false, "do not open a browser")
	flags.StringSliceVar(&f.hosts, "allow-host", nil, "also answer to this host `name`")
	flags.Var(&f.timeout, "timeout", "give up on a request after this long")
	flags.Var(&f.jobs, "jobs", "work on this many requests at once (default four for each core)")
	return cmd
}

func (a *app) play(ctx context.Context, f *playFlags) error {
	server, err := web.Listen(f.address, web.Options{Hosts: f.hosts, Timeout: time.Duration(f.timeout), Jobs: int(f.jobs)})
	if err != nil {
		return fmt.Errorf("%w (if clausal play is not running already, choose another --addr)", err)
	}
	if _, err := fmt.Fprintln(a.stdout, server.URL()); err != nil {
		return err
	}
	if server.Public() {
		a.say("clausal: anyone who can reach this machine can use the page")
	}
	if !f.noOpen {
		if err := openBrowser(server.URL()); err != nil {
			a.say(fmt.Sprintf("clausal: open that URL in a browser (%v)", err))
		}
	}
	return server.Serve(ctx)
}
