package pb

var MaxSpelledOut = &maxSpelledOut
