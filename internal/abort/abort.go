// Package abort carries an error up from any depth, as go/parser does, so that parsers and
// encoders need not pass it through every call. It never crosses a public function.
package abort

type failure struct{ err error }

// On ends the innermost call of [Catch] with the error, unless that is nil.
func On(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// Catch runs work, and returns the error that [On] ended it with.
func Catch(work func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.err
		default:
			panic(r)
		}
	}()
	work()
	return nil
}
