export interface Source {
	/** Items are given as JSON. */
	content: string | Buffer;
	/** Its extension tells CSV, Markdown and HTML apart. Without one, the content does. */
	fileName?: string;
}

export const isPdf = (content: string | Buffer): content is Buffer =>
	typeof content !== 'string' && /^\W{0,9}%PDF-/.test(content.toString('latin1', 0, 16));

export const isZip = (content: string | Buffer): content is Buffer =>
	typeof content !== 'string' && content.toString('hex', 0, 4) === '504b0304';
