// Package repocheck tests the repository itself: what is exported, which package
// may import which, and that the manual quotes real code.
package repocheck
