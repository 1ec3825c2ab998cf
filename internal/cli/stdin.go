package cli

import "github.com/spf13/cobra"

// standardInput is a command's input, whose reads an interrupt ends.
type standardInput struct{ cmd *cobra.Command }

func (s standardInput) Read(p []byte) (int, error) {
	var n int
	done, chunk := make(chan error, 1), make([]byte, min(len(p), 64<<10))
	go func() {
		var err error
		n, err = s.cmd.InOrStdin().Read(chunk)
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, chunk[:n]), err
	case <-s.cmd.Context().Done():
		return 0, s.cmd.Context().Err()
	}
}
