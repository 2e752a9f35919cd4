package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// These requests go straight to the handler: no name in them is looked up.
func TestGuard(t *testing.T) {
	local, public := Options{}, Options{Public: true, Hosts: []string{"Lecture.example"}}
	for _, test := range []struct {
		options      Options
		host, origin string
		allowed      bool
	}{
		{local, "127.0.0.1:8729", "", true},
		{local, "127.0.0.1:8729", "http://127.0.0.1:8729", true},
		{local, "localhost:9000", "http://localhost:9000", true},
		{local, "[::1]:8729", "http://[::1]:8729", true},
		{local, "", "", false},
		{local, "other.example:8729", "", false},
		{local, "other.example:8729", "http://other.example:8729", false},
		{local, "localhost.other.example", "", false},
		{local, "127.0.0.1.other.example", "", false},
		{local, "192.0.2.1:8729", "", false},
		{local, "127.0.0.1:8729", "http://other.example", false},
		{local, "127.0.0.1:8729", "http://127.0.0.1:8730", false},
		{local, "127.0.0.1:8729", "null", false},
		{public, "192.0.2.1:8729", "http://192.0.2.1:8729", true},
		{public, "lecture.example", "https://lecture.example", true},
		{public, "other.example", "", false},
		{public, "lecture.example", "http://other.example", false},
	} {
		for method, path := range map[string]string{"GET": "/", "POST": "/api/v1/catalog"} {
			request := httptest.NewRequest(method, path, strings.NewReader("{}"))
			request.Host = test.host
			request.Header.Set("Origin", test.origin)
			response := httptest.NewRecorder()
			NewHandler(test.options).ServeHTTP(response, request)

			want := map[bool]int{true: http.StatusOK, false: http.StatusForbidden}[test.allowed]
			if response.Code != want {
				t.Errorf("%s %+v: status %d, want %d", method, test, response.Code, want)
			}
			if policy := response.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
				t.Errorf("%s %+v: policy %q", method, test, policy)
			}
		}
	}
}

func TestOnlyEmbeddedFilesAreServed(t *testing.T) {
	for path, want := range map[string]int{
		"/js/main.js": http.StatusOK, "/web.go": http.StatusNotFound, "/%2e%2e/web.go": http.StatusNotFound,
		"/api/v1/solve": http.StatusNotFound,
	} {
		response := httptest.NewRecorder()
		NewHandler(Options{}).ServeHTTP(response, httptest.NewRequest("GET", "http://localhost"+path, nil))
		if response.Code != want {
			t.Errorf("GET %s: status %d, want %d", path, response.Code, want)
		}
	}
}

func TestListenTakesLoopbackWhenNoHostIsNamed(t *testing.T) {
	server, err := Listen(":0", Options{})
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = server.Serve(t.Context()) }()
	if server.Public() || !strings.HasPrefix(server.listener.Addr().String(), "127.0.0.1:") {
		t.Errorf("listening at %v", server.listener.Addr())
	}
	response, err := http.Get(server.URL())
	if err != nil {
		t.Fatal(err)
	}
	if _ = response.Body.Close(); response.StatusCode != http.StatusOK {
		t.Errorf("status %d", response.StatusCode)
	}
}
