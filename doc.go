// Package safefetch reads web pages for AI agents. It fetches a URL without
// reaching the local network or exhausting the machine, and returns the page's
// real content as Markdown.
//
// Make one [Client] with [New] and share it. [Client.Fetch] takes a [Request]
// and always returns a [Result]: a failure is a result whose OK is false, with
// a named reason and a hint, so an agent can be handed either as it is.
// [Client.SearchSite] answers from many pages in one call.
//
// With zero [Options], these hold for every request that a call causes,
// redirects and a rendered page's own requests included:
//
//   - Only public addresses are dialed, judged at the moment of dialing.
//   - No URL leaves with a well-known kind of key in it, but to that key's issuer.
//   - Bodies are limited in size before and after decompression, and one that
//     is cut off is never a success.
//   - One deadline covers the whole call. Only saving to a slow Redis may add to it.
//
// No field of a Request loosens any of them. The package takes no setting from
// the environment. What a page says is still untrusted text: see SECURITY.md.
package safefetch
