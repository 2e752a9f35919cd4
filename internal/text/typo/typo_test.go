package typo

import "testing"

func TestNearest(t *testing.T) {
	known := []string{"anti-king", "anti-knight", "thermo", "rules", "cage"}
	for word, want := range map[string]string{"knight": "anti-knight", "thermometer": "thermo", "rulse": "rules", "cage": "cage"} {
		if got := Nearest(word, known); got != want {
			t.Errorf("%q is nearest to %q, want %q", word, got, want)
		}
	}
}

func TestIsSlip(t *testing.T) {
	for word, want := range map[string]bool{"rules": true, "rule": true, "ruless": true, "rulez": true, "rulse": true, "urlse": false, "rul": false, "": false} {
		if IsSlip(word, "rules") != want {
			t.Errorf("%q: want %v", word, want)
		}
	}
}
