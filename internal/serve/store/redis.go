package store

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"errors"
	"log/slog"
	"net"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gomodule/redigo/redis"

	"github.com/safefetch/safefetch/internal/capacity"
)

// keyPrefix holds the format's version. A new format takes a new one, so that
// replicas of two releases can share a server, and old keys just expire.
const keyPrefix = "safefetch:v3:"

const (
	// A call waits no longer than this for a server that has gone silent.
	smallTimeout    = 500 * time.Millisecond
	snapshotTimeout = 2 * time.Second
	// retryAfter is how long the server is left alone after a failure.
	retryAfter     = time.Second
	maxConnections = 32
)

// Redis is the [Store] that replicas share, on Redis or Valkey. While the
// server is down it does what [Memory] does.
type Redis struct {
	local *Memory
	pool  *redis.Pool
	admit *redis.Script

	isDown   atomic.Bool
	failedAt atomic.Int64 // in Unix nanoseconds
}

// Dial opens a connection to the server, wherever it is: the operator chose it.
type Dial func(ctx context.Context, network, address string) (net.Conn, error)

// NewRedis checks rawURL, and connects only when it is first used. No error
// quotes the URL, which may hold a password. secure says how to verify a server.
func NewRedis(rawURL string, local *Memory, dial Dial, secure func(host string) *tls.Config) (*Redis, error) {
	u, err := url.Parse(rawURL)
	if err != nil || u.Hostname() == "" || strings.Trim(u.Path, "/0123456789") != "" ||
		u.Scheme != "redis" && u.Scheme != "rediss" && u.Scheme != "valkey" && u.Scheme != "valkeys" {
		return nil, errors.New("it is not a URL such as redis://user:password@host:6379/0, or rediss:// for TLS")
	}
	r := &Redis{local: local, admit: redis.NewScript(2, admitScript)}
	r.pool = &redis.Pool{
		MaxIdle: maxConnections, MaxActive: maxConnections, Wait: true, IdleTimeout: 4 * time.Minute,
		DialContext: func(ctx context.Context) (redis.Conn, error) {
			return redis.DialURLContext(ctx, rawURL, redis.DialContextFunc(dial),
				redis.DialTLSConfig(secure(u.Hostname())), redis.DialTLSHandshakeTimeout(snapshotTimeout),
				redis.DialReadTimeout(snapshotTimeout), redis.DialWriteTimeout(snapshotTimeout))
		},
		TestOnBorrow: func(_ redis.Conn, lastUsed time.Time) error {
			if lastUsed.UnixNano() <= r.failedAt.Load() {
				return errors.New("the connection is older than the last failure")
			}
			return nil
		},
	}
	return r, nil
}

// do runs work and reports whether it succeeded. A caller who leaves does not
// cut it short, or that would count as the server's failure.
func (r *Redis) do(ctx context.Context, timeout time.Duration, work func(context.Context, redis.Conn) error) bool {
	if now, failedAt := time.Now().UnixNano(), r.failedAt.Load(); r.isDown.Load() &&
		(now-failedAt < int64(retryAfter) || !r.failedAt.CompareAndSwap(failedAt, now)) {
		return false // one call a second finds out whether it is back
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	conn, err := r.pool.GetContext(ctx)
	if err == nil {
		err = work(ctx, conn)
		conn.Close()
	}
	if err != nil {
		r.failedAt.Store(time.Now().UnixNano())
	}
	switch wasDown := r.isDown.Swap(err != nil); {
	case err != nil && !wasDown:
		slog.Warn("safefetch: Redis is down; using this replica's own limits and snapshots", "error", err)
	case err == nil && wasDown:
		slog.Info("safefetch: Redis is back")
	}
	return err == nil
}

// Reachable implements [Store].
func (r *Redis) Reachable(ctx context.Context) bool {
	return r.do(ctx, smallTimeout, func(ctx context.Context, conn redis.Conn) error {
		_, err := redis.DoContext(conn, ctx, "PING")
		return err
	})
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// admitScript is Memory's two token buckets, on the server's clock. Each key
// holds the microsecond at which its bucket will be full again.
const admitScript = `
local time = redis.call('TIME')
local now, full, wait = time[1] * 1e6 + time[2], {}, 0
for i = 1, 2 do
	full[i] = math.max(tonumber(redis.call('GET', KEYS[i])) or 0, now) + math.floor(60e6 / ARGV[i])
	wait = math.max(wait, full[i] - now - 60e6)
end
if wait > 0 then return wait end
for i = 1, 2 do redis.call('SET', KEYS[i], string.format('%.0f', full[i]), 'PX', 60000) end
return 0`

// Admit implements [Store].
func (r *Redis) Admit(ctx context.Context, caller string) time.Duration {
	perMinute := r.local.perMinute
	var microseconds int64
	if perMinute > 0 && r.do(ctx, smallTimeout, func(ctx context.Context, conn redis.Conn) (err error) {
		microseconds, err = redis.Int64(r.admit.DoContext(ctx, conn, keyPrefix+"rate:"+digest(caller), keyPrefix+"rate:all", perMinute,
			perMinute*allCallersFactor))
		return err
	}) {
		return time.Duration(microseconds) * time.Microsecond
	}
	return r.local.Admit(ctx, caller)
}

func snapshotKey(key string) string { return keyPrefix + "snapshot:" + digest(key) }

// Load implements [Store]. A snapshot is a hash of the time it was saved and its
// bytes, and those cross the network only if this replica has none as new.
func (r *Redis) Load(ctx context.Context, key string, reserve func(int) error) (*Snapshot, error) {
	var savedAt, size int64
	r.do(ctx, smallTimeout, func(ctx context.Context, conn redis.Conn) error {
		fields, err := redis.Int64s(redis.DoContext(conn, ctx, "HMGET", snapshotKey(key), "saved_at", "size"))
		if len(fields) == 2 {
			savedAt, size = fields[0], fields[1]
		}
		return err
	})
	hasAsNew := func() bool {
		own := r.local.snapshot(key)
		return savedAt == 0 || own != nil && own.SavedAt.UnixNano() >= savedAt
	}
	if hasAsNew() {
		return r.local.Load(ctx, key, reserve)
	}
	if err := reserve(copiesWhileLoading * int(size)); err != nil {
		return nil, err
	}
	if hasAsNew() { // another call brought it meanwhile
		return r.local.snapshot(key), nil
	}
	var encoded []byte
	r.do(ctx, snapshotTimeout, func(ctx context.Context, conn redis.Conn) (err error) {
		if encoded, err = redis.Bytes(redis.DoContext(conn, ctx, "HGET", snapshotKey(key), "data")); errors.Is(err, redis.ErrNil) {
			return nil
		}
		return err
	})
	shared := decodeSnapshot(encoded)
	if shared != nil {
		shared.Caller = capacity.Caller(ctx)
		r.local.Save(ctx, key, shared)
	}
	return shared, nil
}

// copiesWhileLoading counts a snapshot's bytes as they arrive, and once decoded.
const copiesWhileLoading = 2

// Save implements [Store].
func (r *Redis) Save(ctx context.Context, key string, snapshot *Snapshot) {
	if snapshot.Private {
		r.outdate(ctx, key, snapshot.SavedAt)
	} else {
		r.do(ctx, snapshotTimeout, func(ctx context.Context, conn redis.Conn) error {
			encoded := encodeSnapshot(snapshot)
			err := errors.Join(
				conn.Send("MULTI"),
				conn.Send("HSET", snapshotKey(key), "saved_at", snapshot.SavedAt.UnixNano(), "size", len(encoded), "data", encoded),
				conn.Send("PEXPIRE", snapshotKey(key), SnapshotTime.Milliseconds()),
			)
			if err == nil {
				_, err = redis.DoContext(conn, ctx, "EXEC")
			}
			return err
		})
	}
	r.local.Save(ctx, key, snapshot)
}

// Forget implements [Store].
func (r *Redis) Forget(ctx context.Context, key string) {
	r.local.Forget(ctx, key)
	r.outdate(ctx, key, time.Now())
}

// outdateScript leaves the time in place of a snapshot, so that the replicas
// that hold a copy learn that it is old.
const outdateScript = `
if redis.call('EXISTS', KEYS[1]) == 1 then
	redis.call('HSET', KEYS[1], 'saved_at', ARGV[1])
	redis.call('HDEL', KEYS[1], 'data', 'size')
end`

func (r *Redis) outdate(ctx context.Context, key string, at time.Time) {
	r.do(ctx, smallTimeout, func(ctx context.Context, conn redis.Conn) error {
		_, err := redis.DoContext(conn, ctx, "EVAL", outdateScript, 1, snapshotKey(key), at.UnixNano())
		return err
	})
}

// Close implements [Store].
func (r *Redis) Close() { r.pool.Close() }
