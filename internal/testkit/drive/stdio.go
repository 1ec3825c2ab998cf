package drive

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"sync/atomic"
)

// Stdio is a server that is spoken to on its standard input and output.
type Stdio struct {
	Process
	// Strays counts the lines that answered no call, or one already answered.
	Strays atomic.Int64

	in      io.Writer
	lastID  atomic.Int64
	pending sync.Map // from id to chan Reply
	ended   chan struct{}
}

// StartStdio starts cmd and completes the handshake.
func StartStdio(cmd *exec.Cmd) (*Stdio, error) {
	s := &Stdio{Process: Process{Cmd: cmd}, ended: make(chan struct{})}
	cmd.Stderr = &s.Process
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	s.in = in
	go s.read(bufio.NewReaderSize(out, 64<<10))
	_, err := s.exchange(context.Background(), 0, []byte(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":`+
		`{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"drive","version":"1"}}}`+"\n"))
	if err == nil {
		_, err = io.WriteString(in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n")
	}
	return s, err
}

func (s *Stdio) read(lines *bufio.Reader) {
	defer close(s.ended)
	for line, err := lines.ReadBytes('\n'); err == nil; line, err = lines.ReadBytes('\n') {
		id := int64(-1)
		_, _ = fmt.Sscanf(string(line[:min(len(line), 48)]), `{"jsonrpc":"2.0","id":%d`, &id) // -1 is no call's
		if answer, isPending := s.pending.LoadAndDelete(id); isPending {
			answer.(chan Reply) <- line
		} else {
			s.Strays.Add(1)
		}
	}
}

// Call implements [Caller]. A cancelled call may yet be answered, if the two messages cross.
func (s *Stdio) Call(ctx context.Context, args Arguments) (Reply, error) {
	id := s.lastID.Add(1)
	return s.exchange(ctx, id, toolCall(id, args))
}

func (s *Stdio) exchange(ctx context.Context, id int64, line []byte) (Reply, error) {
	answer := make(chan Reply, 1)
	s.pending.Store(id, answer)
	if _, err := s.in.Write(line); err != nil {
		return nil, err
	}
	select {
	case <-ctx.Done():
		fmt.Fprintf(s.in, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}`+"\n", id)
		return nil, ctx.Err()
	case reply := <-answer:
		return reply, ctx.Err()
	case <-s.ended:
		return nil, fmt.Errorf("the server ended: %.2000s", s.Log())
	}
}
