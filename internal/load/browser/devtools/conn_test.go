package devtools

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
)

func collect(r io.Reader, limit int) (all []message) {
	readMessages(r, limit, func(m message) { all = append(all, m) })
	return all
}

// FuzzPipe checks that any bytes give the messages that splitting them gives,
// however they arrive, and that none over the limit is passed on.
func FuzzPipe(f *testing.F) {
	f.Add([]byte(`{"id":1,"result":{}}`+"\x00"+`{"method":"A.b","params":{},"sessionId":"S"}`+"\x00"), uint8(30))
	f.Add([]byte("\x00\x00null\x00[\x00{\"id\":2,\"error\":{\"message\":\"no\"}}\x00{\"id\""), uint8(200))
	f.Fuzz(func(t *testing.T, stream []byte, limit uint8) {
		frames := bytes.Split(stream, []byte{0})
		var want []message
		for _, frame := range frames[:len(frames)-1] {
			var m message
			if len(frame) > int(limit) {
				want = append(want, message{Method: Oversized, Session: sessionAtEnd(frame[max(0, len(frame)-tailSize):])})
			} else if json.Unmarshal(frame, &m) == nil {
				want = append(want, m)
			}
		}
		for _, r := range []io.Reader{bytes.NewReader(stream), iotest.OneByteReader(bytes.NewReader(stream))} {
			if got := collect(r, int(limit)); !reflect.DeepEqual(got, want) {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	})
}

// FuzzOversized checks that whatever a page puts in a message, and wherever the
// reads fall, its own session takes the blame and the next message is intact.
func FuzzOversized(f *testing.F) {
	f.Add(`,"sessionId":"VICTIM"}`, uint32(readSize-60), true)
	f.Add("VICTIM", uint32(3*readSize), false)
	f.Fuzz(func(t *testing.T, text string, padding uint32, inSession bool) {
		quoted, _ := json.Marshal(text)
		stream := fmt.Sprintf(`{"method":"A.b","params":{"pad":"%s","sessionId":%s}`, strings.Repeat("x", int(padding%(4*readSize))),
			quoted)
		want := []message{{Method: Oversized}, {ID: 7}}
		if inSession {
			stream, want[0].Session = stream+`,"sessionId":"OWN"`, "OWN"
		}
		if got := collect(strings.NewReader(stream+"}\x00{\"id\":7}\x00"), 20); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

func TestOversizedMessageIsNotHeld(t *testing.T) {
	const limit = 1 << 20
	data, whole, err := readFrame(bufio.NewReaderSize(strings.NewReader(strings.Repeat("x", 32*limit)+"\x00"), readSize), limit)
	if err != nil || whole || cap(data) > 2*limit {
		t.Errorf("whole = %v, %d bytes held, %v", whole, cap(data), err)
	}
}

func TestCalls(t *testing.T) {
	commands, toBrowser := io.Pipe()
	fromBrowser, messages := io.Pipe()
	session := New(fromBrowser, toBrowser, 1024).Session("S")
	var events []string
	session.Listen(func(e Event) { events = append(events, e.Method) })
	go func() {
		reader := bufio.NewReader(commands)
		for _, reply := range []string{
			`{"method":"Mine","sessionId":"S"}` + "\x00" + `{"method":"Other"}` + "\x00" + `{"id":1,"result":{"value":3}}`,
			`{"id":2,"error":{"message":"no"}}`,
		} {
			_, _ = reader.ReadBytes(0)
			fmt.Fprint(messages, reply+"\x00")
		}
	}()

	var result struct{ Value int }
	if err := session.Call(t.Context(), "A.b", nil, &result); err != nil || result.Value != 3 ||
		!reflect.DeepEqual(events, []string{"Mine"}) {
		t.Errorf("got %v, %v after %v", result, err, events)
	}
	if _, refused := errors.AsType[*Error](session.Call(t.Context(), "A.b", nil, nil)); !refused {
		t.Error("the refusal was lost")
	}

	// The browser has stopped reading.
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := session.Call(ctx, "A.b", nil, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	messages.Close()
	if err := session.Call(t.Context(), "A.b", nil, nil); !errors.Is(err, ErrClosed) {
		t.Errorf("got %v", err)
	}
	commands.Close()
}

// A browser's death may show in a failed write before it shows in a read.
func TestFailedWriteEndsTheConnection(t *testing.T) {
	commands, toBrowser := io.Pipe()
	fromBrowser, messages := io.Pipe()
	defer messages.Close()
	commands.Close()
	conn := New(fromBrowser, toBrowser, 1024)
	if err := conn.Session("").Call(t.Context(), "A.b", nil, nil); !errors.Is(err, ErrClosed) {
		t.Fatalf("got %v", err)
	}
	<-conn.Done()
}
