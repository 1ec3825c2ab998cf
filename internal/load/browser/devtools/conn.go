// Package devtools speaks the Chrome DevTools Protocol over a pair of pipes:
// JSON messages, each ended by a zero byte.
//
// A page decides how large many of these messages are, so none is held beyond
// a limit, and one that passes it costs only the session that it belongs to.
package devtools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/safefetch/safefetch/internal/fault"
)

// ErrClosed means that the browser's end of the pipe is gone.
var ErrClosed = errors.New("the browser closed its pipe")

// Oversized is the method of the event that stands in for a dropped message.
const Oversized = "oversized"

// Event is a message that answers no call.
type Event struct {
	Method string
	Params json.RawMessage
}

// Error is the browser's refusal of a call.
type Error struct {
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

type command struct {
	ID      int64  `json:"id"`
	Session string `json:"sessionId,omitempty"`
	Method  string `json:"method"`
	Params  Params `json:"params,omitempty"`
}

type message struct {
	ID      int64           `json:"id"`
	Session string          `json:"sessionId"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params"`
	Result  json.RawMessage `json:"result"`
	Error   *Error          `json:"error"`
}

// Conn is a connection to one browser. It is safe for concurrent use.
type Conn struct {
	outgoing chan []byte
	// done is closed by end, when either pipe has failed.
	done chan struct{}
	end  func()

	mu        sync.Mutex
	lastID    int64
	waiting   map[int64]chan message
	listeners map[string]func(Event)
}

// New starts a connection that lasts until r ends or w fails. It drops each
// incoming message of more than limit bytes.
func New(r io.Reader, w io.Writer, limit int) *Conn {
	c := &Conn{
		outgoing:  make(chan []byte),
		done:      make(chan struct{}),
		waiting:   map[int64]chan message{},
		listeners: map[string]func(Event){},
	}
	c.end = sync.OnceFunc(func() { close(c.done) })
	go c.write(w)
	go func() {
		defer c.end()
		defer fault.Recover(new(error)) // The connection ends, and callers see ErrClosed.
		readMessages(r, limit, c.deliver)
	}()
	return c
}

// Done is closed when the connection has ended.
func (c *Conn) Done() <-chan struct{} { return c.done }

// write has its own goroutine so that a browser that stops reading cannot hold
// a caller past its deadline.
func (c *Conn) write(w io.Writer) {
	defer c.end()
	for {
		select {
		case next := <-c.outgoing:
			if _, err := w.Write(next); err != nil {
				return
			}
		case <-c.done:
			return
		}
	}
}

func (c *Conn) deliver(m message) {
	c.mu.Lock()
	reply, listener := c.waiting[m.ID], c.listeners[m.Session]
	delete(c.waiting, m.ID)
	c.mu.Unlock()
	switch {
	case reply != nil:
		reply <- m
	case m.Method != "" && listener != nil:
		listener(Event{Method: m.Method, Params: m.Params})
	}
}

// Session addresses one target, or the browser itself.
type Session struct {
	conn *Conn
	id   string
}

// Session returns the session with the given id. The browser's own is "".
func (c *Conn) Session(id string) Session { return Session{conn: c, id: id} }

// Listen passes the session's events to listener, or to nobody when it is nil.
// Events come in order, each before any later reply. The listener runs on the
// goroutine that reads the pipe, so it must not wait for a call.
func (s Session) Listen(listener func(Event)) {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	if listener == nil {
		delete(s.conn.listeners, s.id)
		return
	}
	s.conn.listeners[s.id] = listener
}

// Params are the arguments of a call.
type Params map[string]any

// Call sends a command and decodes its reply into result, unless that is nil.
func (s Session) Call(ctx context.Context, method string, params Params, result any) error {
	c, reply := s.conn, make(chan message, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.waiting[id] = reply
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.waiting, id)
	}()

	next, err := json.Marshal(command{ID: id, Session: s.id, Method: method, Params: params})
	if err != nil {
		return err
	}
	next = append(next, 0)
	for outgoing := c.outgoing; ; {
		select {
		case outgoing <- next:
			outgoing = nil
		case m := <-reply:
			if m.Error != nil {
				return fmt.Errorf("%s: %w", method, m.Error)
			}
			if result == nil {
				return nil
			}
			return json.Unmarshal(m.Result, result)
		case <-c.done:
			return ErrClosed
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
