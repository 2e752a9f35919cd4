package web

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	"github.com/clausal-sat/clausal/internal/web/api"
)

// DefaultAddress never changes, because a browser files saved games under the
// address of their page.
const DefaultAddress = "127.0.0.1:8729"

// A Server is the handler on a listening socket.
type Server struct {
	listener net.Listener
	options  Options
}

// Listen starts to listen at host:port. With no host it takes loopback, so
// that a server is public only when asked for by address, as in 0.0.0.0:8729.
func Listen(address string, o Options) (*Server, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	if err != nil {
		return nil, err
	}
	o.Hosts = append(slices.Clip(o.Hosts), host)
	o.Public = !listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	if name, err := os.Hostname(); err == nil && o.Public {
		o.Hosts = append(o.Hosts, name, name+".local")
	}
	return &Server{listener, o}, nil
}

// Public reports whether other machines can reach the server.
func (s *Server) Public() bool { return s.options.Public }

// URL returns the address of the page, for a browser on this machine.
func (s *Server) URL() string {
	address := s.listener.Addr().(*net.TCPAddr)
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port)) + "/"
}

// Serve answers requests until the context ends. That is no error: the server
// holds nothing that could be lost.
func (s *Server) Serve(ctx context.Context) error {
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), api.MaxHeap))
	server := &http.Server{
		Handler:           NewHandler(s.options),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
