package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/clausal-sat/clausal/internal/minizinc"
)

const flatZincCommand = "flatzinc"

func (a *app) miniZincCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "minizinc [FOLDER]",
		Short: "Install Clausal as a MiniZinc solver",
		Long: `Minizinc writes clausal.msc and Clausal's MiniZinc library into FOLDER, by default
the one in which MiniZinc looks for your own solvers. They point at this program,
so run it again after you move or update the program.`,
		Example: `  clausal minizinc
  minizinc --solver clausal model.mzn data.dzn`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return a.installForMiniZinc(args) },
	}
}

func (a *app) installForMiniZinc(args []string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	folder, err := minizinc.UserFolder()
	usage := "minizinc --solver clausal model.mzn"
	if len(args) > 0 {
		folder, usage = args[0], usage+", with that folder in MZN_SOLVER_PATH"
		if strings.HasSuffix(folder, ".mzn") || strings.HasSuffix(folder, ".fzn") {
			return fmt.Errorf("this command takes a folder to install into; to solve %s, run clausal minizinc, and then minizinc --solver clausal", folder)
		}
	} else if err != nil {
		return fmt.Errorf("name a folder to install into: %w", err)
	}
	path, err := minizinc.Install(folder, []string{program, flatZincCommand}, strings.Trim(buildVersion(), "v()"))
	if err != nil {
		return fmt.Errorf("cannot install: %w", err)
	}
	_, err = fmt.Fprintf(a.stdout, "Wrote %s. Use it as: %s\n", path, usage)
	return err
}

type flatZincFlags struct {
	minizinc.Options
	all          bool
	seed         int64
	milliseconds int64
}

func (a *app) flatZincCommand() *cobra.Command {
	var f flatZincFlags
	cmd := &cobra.Command{
		Use:   flatZincCommand + " FILE",
		Short: "Solve FlatZinc, with the flags and output that MiniZinc expects",
		Long: `Flatzinc is the command that MiniZinc runs. Its flags and its output are those of
the FlatZinc specification. The output holds the verdict, so the exit status is 0
unless there is an error.`,
		Example: "  clausal flatzinc -a -t 60000 model.fzn",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.all && !cmd.Flags().Changed("solutions") {
				f.Solutions = 0
			}
			return a.solveFlatZinc(cmd.Context(), f, args[0])
		},
	}
	flags := cmd.Flags()
	flags.BoolVarP(&f.all, "all", "a", false, "print every solution, or every improvement of an objective")
	flags.IntVarP(&f.Solutions, "solutions", "n", 1, "with no objective, print up to `N` solutions; 0 is all")
	flags.BoolVarP(&f.Intermediate, "intermediate", "i", false, "print every improvement of an objective")
	flags.BoolVarP(&f.Free, "free-search", "f", false, "take turns between the search annotation and the solver's own order")
	flags.BoolVarP(&f.Statistics, "statistics", "s", false, "print statistics at the end")
	flags.IntVarP(&f.Workers, "parallel", "p", 1, "use up to `N` cores")
	flags.Int64VarP(&f.seed, "random-seed", "r", 0, "vary the search by this `number`")
	flags.Int64VarP(&f.milliseconds, "time-limit", "t", 0, "stop after this many `milliseconds`; 0 is no limit")
	return cmd
}

func (a *app) solveFlatZinc(ctx context.Context, f flatZincFlags, path string) error {
	if f.Solutions < 0 || f.Workers < 0 || f.milliseconds < 0 {
		return errors.New("-n, -p and -t cannot be negative")
	}
	f.Intermediate, f.Seed, f.Workers = f.Intermediate || f.all, uint64(f.seed), min(f.Workers, runtime.GOMAXPROCS(0))
	if f.milliseconds > 0 {
		const century = 100 * 365 * 24 * time.Hour // a Duration holds not much more
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(min(f.milliseconds, century.Milliseconds()))*time.Millisecond)
		defer cancel()
	}
	_, err := readFile(a, path, func(name string, r io.Reader) (struct{}, error) {
		a.hasBest.Store(true) // a solution may be held back until the end
		return struct{}{}, minizinc.Solve(ctx, a.stdout, name, r, f.Options)
	})
	return err
}
