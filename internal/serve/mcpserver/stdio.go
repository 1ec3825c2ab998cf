package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxMessageBytes is above the largest valid call: 20 URLs of the longest kind.
const maxMessageBytes = 1 << 20

// ServeStdio speaks MCP on in and out, until in has ended and each call has its
// answer, or until ctx ends, which cancels the calls.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	conn := &lineConn{out: out, incoming: make(chan jsonrpc.Message), closed: make(chan struct{}), pending: map[jsonrpc.ID]*owed{}}
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	go conn.readAll(in)
	session, err := s.sdk.Connect(ctx, conn, nil)
	if err == nil {
		err = session.Wait()
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// lineConn stands in for the SDK's stdio transport, in which one bad line ends
// the session and the end of input drops the answers still to come.
type lineConn struct {
	incoming   chan jsonrpc.Message
	closed     chan struct{}
	closeOnce  sync.Once
	unanswered sync.WaitGroup

	mu      sync.Mutex // guards pending and every replies
	pending map[jsonrpc.ID]*owed

	writing sync.Mutex
	out     io.Writer
}

// owed is a request that has yet to be answered.
type owed struct {
	line *replies
	// isCancelled means that the client wants no answer.
	isCancelled bool
}

// replies collects the answers to one line. Revision 2025-03-26 lets a line hold a batch.
type replies struct {
	isBatch bool
	missing int
	encoded [][]byte
}

func (c *lineConn) Connect(context.Context) (mcp.Connection, error) { return c, nil }

func (c *lineConn) SessionID() string { return "" }

func (c *lineConn) Close() error {
	c.closeOnce.Do(func() { close(c.closed) })
	return nil
}

func (c *lineConn) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-c.incoming:
		return message, nil
	case <-c.closed:
		return nil, io.EOF
	}
}

func (c *lineConn) readAll(in io.Reader) {
	lines := bufio.NewReader(in)
	for {
		line, isWhole, err := readLine(lines)
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		if !isWhole {
			_ = c.send(errorReply(idOf(line), jsonrpc.CodeInvalidRequest,
				fmt.Sprintf("the message is longer than %d bytes", maxMessageBytes)))
		} else if len(line) > 0 {
			c.accept(line)
		}
		if err != nil {
			c.unanswered.Wait()
			c.Close()
			return
		}
	}
}

// readLine passes over a line that is too long, without holding it.
func readLine(lines *bufio.Reader) (line []byte, isWhole bool, err error) {
	for isWhole = true; ; {
		part, err := lines.ReadSlice('\n')
		isWhole = isWhole && len(line)+len(part) <= maxMessageBytes
		if isWhole {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, isWhole, err
		}
	}
}

func (c *lineConn) accept(line []byte) {
	if !json.Valid(line) {
		_ = c.send(errorReply(idOf(line), jsonrpc.CodeParseError, "the line is not JSON"))
		return
	}
	var parts []json.RawMessage
	answer := &replies{isBatch: line[0] == '[' && json.Unmarshal(line, &parts) == nil && len(parts) > 0}
	if !answer.isBatch {
		parts = []json.RawMessage{line}
	}
	var messages []jsonrpc.Message
	c.mu.Lock()
	for _, part := range parts {
		if message, refusal := c.register(part, answer); refusal != nil {
			answer.encoded = append(answer.encoded, refusal)
		} else {
			messages = append(messages, message)
		}
	}
	isDone := answer.missing == 0
	c.mu.Unlock()
	if isDone && len(answer.encoded) > 0 {
		_ = c.send(answer.line()) // a broken pipe shows at the next answer
	}
	for _, message := range messages {
		select {
		case c.incoming <- message:
		case <-c.closed:
		}
	}
}

// register returns the message in part and notes the answer that it is owed, or
// else returns the answer that refuses it.
func (c *lineConn) register(part []byte, answer *replies) (message jsonrpc.Message, refusal []byte) {
	message, err := jsonrpc.DecodeMessage(part)
	response, isResponse := message.(*jsonrpc.Response)
	if err != nil || isResponse && response.Result == nil && response.Error == nil {
		return nil, errorReply(idOf(part), jsonrpc.CodeInvalidRequest, "the message is not a JSON-RPC 2.0 request")
	}
	request, isRequest := message.(*jsonrpc.Request)
	if isRequest && request.Method == "notifications/cancelled" {
		c.noteCancelled(request.Params)
	}
	// A subscription is answered only when it ends, so nothing waits for that.
	if !isRequest || !request.IsCall() || request.Method == "subscriptions/listen" {
		return message, nil
	}
	// The SDK rounds a number such as 1.5, so its answer would name another request.
	if number, isNumber := request.ID.Raw().(int64); isNumber {
		if sent := idOf(part); string(sent) != strconv.FormatInt(number, 10) {
			return nil, errorReply(sent, jsonrpc.CodeInvalidRequest, "the id must be a string, or an integer of at most 15 digits")
		}
	}
	if c.pending[request.ID] != nil { // naming the id would answer the other request
		return nil, errorReply(nil, jsonrpc.CodeInvalidRequest, "the id is in use by another request")
	}
	c.pending[request.ID] = &owed{line: answer}
	answer.missing++
	c.unanswered.Add(1)
	return message, nil
}

func (c *lineConn) noteCancelled(params json.RawMessage) {
	var cancelled mcp.CancelledParams
	if json.Unmarshal(params, &cancelled) != nil {
		return
	}
	if id, err := jsonrpc.MakeID(cancelled.RequestID); err == nil && c.pending[id] != nil {
		c.pending[id].isCancelled = true
	}
}

// idOf returns the id of a message that may be malformed or cut short, or nil.
func idOf(message []byte) json.RawMessage {
	members := json.NewDecoder(bytes.NewReader(message))
	if opening, _ := members.Token(); opening != json.Delim('{') {
		return nil
	}
	for {
		var value json.RawMessage
		name, err := members.Token()
		if err != nil || members.Decode(&value) != nil {
			return nil
		}
		if isStringOrNumber := !bytes.ContainsAny(value[:1], "[{tfn"); name == "id" && isStringOrNumber {
			return value
		}
	}
}

// errorReply leaves out an id that is unknown: MCP, unlike JSON-RPC, allows no null there.
func errorReply(id json.RawMessage, code int, message string) []byte {
	if id != nil {
		id = fmt.Appendf(nil, `"id":%s,`, id)
	}
	return fmt.Appendf(nil, `{"jsonrpc":"2.0",%s"error":{"code":%d,"message":%q}}`, id, code, message)
}

func (c *lineConn) Write(_ context.Context, message jsonrpc.Message) error {
	encoded, err := encodeMessage(message)
	if err != nil {
		return err
	}
	response, isResponse := message.(*jsonrpc.Response)
	if !isResponse {
		return c.send(encoded)
	}
	c.mu.Lock()
	request := c.pending[response.ID]
	if request == nil {
		c.mu.Unlock()
		return c.send(encoded)
	}
	defer c.unanswered.Done()
	delete(c.pending, response.ID)
	answer := request.line
	answer.missing--
	if !request.isCancelled {
		answer.encoded = append(answer.encoded, encoded)
	}
	isDue := answer.missing == 0 && len(answer.encoded) > 0
	c.mu.Unlock()
	if !isDue {
		return nil
	}
	return c.send(answer.line())
}

func (r *replies) line() []byte {
	if r.isBatch {
		return fmt.Appendf(nil, "[%s]", bytes.Join(r.encoded, []byte(",")))
	}
	return r.encoded[0]
}

func (c *lineConn) send(line []byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	_, err := c.out.Write(append(line, '\n'))
	return err
}
