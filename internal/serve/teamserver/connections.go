package teamserver

import (
	"container/list"
	"context"
	"crypto/tls"
	"net"
	"sync"
)

// connections is a listener that bounds the open ones. When it is full, a new one
// takes the place of the oldest that has shown no token, so strangers who hold
// connections open cannot lock out those who have one.
type connections struct {
	net.Listener
	most int

	mu   sync.Mutex
	open int
	// strangers lists the *connection values that have shown no token, oldest first.
	strangers list.List
}

func newConnections(listener net.Listener, most int) *connections {
	return &connections{Listener: listener, most: most}
}

type connection struct {
	net.Conn
	of       *connections
	place    *list.Element
	isClosed bool
}

func (l *connections) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		c := &connection{Conn: conn, of: l}
		l.mu.Lock()
		c.place = l.strangers.PushBack(c)
		l.open++
		oldest, isFull := l.strangers.Front().Value.(*connection), l.open > l.most
		l.mu.Unlock()
		if isFull {
			oldest.Close()
		}
		if !isFull || oldest != c {
			return c, nil
		}
	}
}

func (c *connection) Close() error {
	c.of.mu.Lock()
	c.of.strangers.Remove(c.place)
	if !c.isClosed {
		c.isClosed = true
		c.of.open--
	}
	c.of.mu.Unlock()
	return c.Conn.Close()
}

// CloseWrite lets net/http end a refused request without a reset, which would lose its answer.
func (c *connection) CloseWrite() error {
	if tcp, isTCP := c.Conn.(*net.TCPConn); isTCP {
		return tcp.CloseWrite()
	}
	return nil
}

type connectionKey struct{}

func withConnection(ctx context.Context, conn net.Conn) context.Context {
	if secure, isTLS := conn.(*tls.Conn); isTLS {
		conn = secure.NetConn()
	}
	return context.WithValue(ctx, connectionKey{}, conn)
}

// vouchFor notes that the connection of a request has shown a token.
func vouchFor(request context.Context) {
	if c, isOurs := request.Value(connectionKey{}).(*connection); isOurs {
		c.of.mu.Lock()
		defer c.of.mu.Unlock()
		c.of.strangers.Remove(c.place)
	}
}
