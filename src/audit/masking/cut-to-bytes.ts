/** The longest start of `text` that fits in `limit` bytes of UTF-8, with no character split. */
export function cutToBytes(text: string, limit: number): string {
	// No UTF-16 unit takes more than three bytes.
	if (text.length * 3 <= limit) return text;
	const { read } = new TextEncoder().encodeInto(text.slice(0, limit + 1), new Uint8Array(limit));
	return text.slice(0, read);
}
