package main

import "testing"

// A name that is wrong in the table would do no harm but to slow every start of that command.
func TestACommandIsBuiltAlone(t *testing.T) {
	for _, command := range commands {
		if built := new(app).rootCommand([]string{command.name}).Commands(); len(built) != 1 || built[0].Name() != command.name {
			t.Errorf("for %s there are %d commands, and the first is %s", command.name, len(built), built[0].Name())
		}
	}
}
