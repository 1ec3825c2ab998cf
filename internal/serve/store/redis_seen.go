package store

import (
	"context"
	"errors"
	"time"

	"github.com/gomodule/redigo/redis"
)

// mostSeen is how many URLs of one caller the server keeps. The oldest go first.
const mostSeen = 20_000

// seenKey names a sorted set of digests, each scored by the second at which it was shown.
func seenKey(caller string) string { return keyPrefix + "seen:" + digest(caller) }

// Remember implements [Store].
func (r *Redis) Remember(ctx context.Context, caller string, urls []string) {
	r.local.Remember(ctx, caller, urls)
	key, now := seenKey(caller), time.Now().Unix()
	members := redis.Args{key}
	for _, url := range urls {
		members = members.Add(now, digest(url))
	}
	r.do(ctx, smallTimeout, func(ctx context.Context, conn redis.Conn) error {
		err := errors.Join(
			conn.Send("MULTI"), conn.Send("ZADD", members...),
			conn.Send("ZREMRANGEBYRANK", key, 0, -mostSeen-1), conn.Send("PEXPIRE", key, seenTime.Milliseconds()),
		)
		if err == nil {
			_, err = redis.DoContext(conn, ctx, "EXEC")
		}
		return err
	})
}

// HasSeen implements [Store].
func (r *Redis) HasSeen(ctx context.Context, caller, url string) bool {
	if r.local.HasSeen(ctx, caller, url) {
		return true
	}
	var shownAt int64
	r.do(ctx, smallTimeout, func(ctx context.Context, conn redis.Conn) (err error) {
		if shownAt, err = redis.Int64(redis.DoContext(conn, ctx, "ZSCORE", seenKey(caller), digest(url))); errors.Is(err, redis.ErrNil) {
			return nil
		}
		return err
	})
	return time.Since(time.Unix(shownAt, 0)) < seenTime
}
