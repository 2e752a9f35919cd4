package ground

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/clausal-sat/clausal/internal/abort"
	"github.com/clausal-sat/clausal/internal/language"
	"github.com/clausal-sat/clausal/internal/text/source"
	"github.com/clausal-sat/clausal/internal/text/typo"
)

// This file deals with values that are given for no param. Ignoring one that was meant for
// a param would answer for that param's default.

// checkNames refuses a value that misses its param by a slip, or that is for a name which is no param.
func (l *loader) checkNames() {
	if len(l.options.Params)+len(l.options.Data) == 0 {
		return
	}
	var params, unset []string
	declared := map[string]language.Statement{} // the params, and whatever else the data names
	for _, s := range l.statements {
		if name := s.Name.Text; s.Keyword == language.Param || s.Declares() && l.options.Data[name] != nil {
			if declared[name] = s; s.Keyword == language.Param {
				params = append(params, name)
				if _, ok := l.options.Params[name]; !ok && l.options.Data[name] == nil {
					unset = append(unset, name)
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.options.Params)) {
		if declared[name].Keyword != language.Param && (!l.options.Lenient || l.overlooks(name, unset, declared)) {
			abort.On(source.Position{File: l.src.Start.File}.Errorf("-D %s: the model has no such param%s", name, didYouMean(name, params)))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(l.options.Data)) {
		datum, s := l.options.Data[key], declared[key]
		if datum.isPassedOver && slices.ContainsFunc(unset, func(param string) bool { return looseName(stem(key)) == looseName(param) }) {
			datum.fail("this may be meant for a param, but a folder gives only its .csv and .tsv files; name the file as data by itself, or move it")
		}
		if s.Keyword == language.Param || datum.isPassedOver {
			continue
		}
		// A graph gives its size whether or not that is wanted, and a lenient model is somebody else's.
		mayBeUnused := datum.isGraphSize || l.options.Lenient
		if s.Keyword != "" && !mayBeUnused {
			datum.fail("the data has %s, but only a param takes data, and line %d declares it with %s", key, s.Line, s.Keyword)
		}
		for _, param := range unset {
			if looseName(key) == looseName(param) || !mayBeUnused && len(key) > 1 && typo.IsSlip(looseName(key), looseName(param)) {
				datum.fail("the data has %s, which is no param of the model; did you mean %s?", source.OneLine(key), param)
			}
		}
	}
}

// overlooks reports whether -D misses a param only by its spelling, which leaves that at another value.
func (l *loader) overlooks(name string, unset []string, declared map[string]language.Statement) bool {
	return slices.ContainsFunc(unset, func(param string) bool {
		usual := declared[param].Body
		return looseName(name) == looseName(param) && usual != nil && usual.Op == language.OpNumber && strconv.Itoa(usual.Number) != l.options.Params[name]
	})
}

// looseName leaves out what people do not notice in a name.
func looseName(name string) string {
	return strings.ToLower(separators.Replace(name))
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// checkUnusedKeys looks at the data that no param took. That is an error if it may be meant for
// a param that has kept its default. Otherwise it changes no answer, and gets a warning.
func (l *loader) checkUnusedKeys() {
	if l.options.Lenient || len(l.options.Data) == 0 {
		return
	}
	unused, usedFiles := maps.Clone(l.options.Data), map[string]bool{}
	var defaults []setting
	for _, s := range l.settings {
		if datum := unused[s.Name.Text]; datum != nil {
			usedFiles[datum.file()] = true
			delete(unused, s.Name.Text)
		}
		if !s.given {
			defaults = append(defaults, s)
		}
	}
	hasOwnGraph := slices.ContainsFunc(l.statements, func(s language.Statement) bool { return s.Name.Text == graphEdges && s.Body != nil })
	for _, key := range slices.Sorted(maps.Keys(unused)) {
		datum := unused[key]
		if datum.isPassedOver || datum.isGraphSize && !hasOwnGraph {
			continue
		}
		for _, s := range defaults {
			if !usedFiles[datum.file()] || datum.resembles(s.value) {
				datum.fail("the data has %s, which is no param of the model, while %s keeps its default; rename it, leave it out, or give %[2]s too",
					source.OneLine(key), s.Name.Text)
			}
		}
		if !datum.isGraphSize && len(l.warnings) < maxWarnings {
			l.warnings = append(l.warnings, datum.src.Position(datum.at).Errorf("the data has %s, which is no param of the model", source.OneLine(key)))
		}
	}
}
