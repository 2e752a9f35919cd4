package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/clausal-sat/clausal/internal/web/api"
)

// ContentPolicy lets the page load its own files and nothing else. Trusted types make the
// browser refuse to parse any string as markup. Each form of the page adds what its scripts need.
const ContentPolicy = "default-src 'none'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"

// guard refuses the requests that another site makes a browser send.
func (o Options) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", ContentPolicy+"; script-src 'self'; trusted-types 'none'; frame-ancestors 'none'")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-cache")
		switch {
		case !o.answersTo(r.Host):
			send(w, api.Failure(http.StatusForbidden, "this server does not answer to that name; --allow-host adds one"))
		case !sameOrigin(r):
			send(w, api.Failure(http.StatusForbidden, "requests from other sites are refused"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// answersTo reports whether a Host header means this server. Another site can
// point its own name at our address, so names must be listed; it cannot do
// that with a bare address. The port is ignored, so that tunnels work.
func (o Options) answersTo(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	matches := func(known string) bool { return name != "" && strings.EqualFold(name, known) }
	if matches("localhost") || slices.ContainsFunc(o.Hosts, matches) {
		return true
	}
	address, err := netip.ParseAddr(name)
	return err == nil && (address.IsLoopback() || o.Public)
}

// sameOrigin is also true of a request with no Origin: browsers send one with
// every request that can do work here.
func sameOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "" || origin == "http://"+r.Host || origin == "https://"+r.Host
}
