// Package browsertest has only tests. They drive Chromium through the game and
// the lab, and fail on any console error.
package browsertest
