import { htmlSource } from './body';
import { libmime } from './libraries';
import { singleLine } from './mime/headers';
import { isInlineText, isMultipart, leavesOf, type Part } from './mime/part';

export interface MailFile {
	name: string;
	contentType: string;
	content: Buffer;
	inline?: true;
}

/** What S/MIME and OpenPGP add to signed mail. A gateway may have changed its type. */
const SIGNATURE = /\/(?:x-)?(?:pkcs7-signature|pgp-signature|pgp-keys)$|^smime\.p7s$/i;

/** Every part but the body text and its signature. Inline text with a file name is listed as well. */
export function filesOf(root: Part): MailFile[] {
	const parts = leavesOf(root)
		.filter((part) => !(isInlineText(part) || isMultipart(part)) || part.filename)
		.filter((part) => !isSignature(part));
	const ids = parts.map(({ headers }) => headers.get('content-id').replace(/^<|>$/g, ''));
	const html = ids.some(Boolean) ? htmlSource(root).replaceAll('%40', '@') : '';
	const shown = new Set([...html.matchAll(/\bcid:([^\s"'<>()]+)/gi)].map(([, id]) => id));
	return parts.map((part, index) => ({
		name: safeName(part.filename) || `attachment-${index + 1}.${extensionOf(part.type)}`,
		contentType: part.type,
		content: part.content,
		...(shown.has(ids[index]) && { inline: true }),
	}));
}

/** "invoice.pdf.p7s" signs another file, and the sender attached it. */
function isSignature({ type, filename }: Part): boolean {
	return (SIGNATURE.test(type) || SIGNATURE.test(filename)) && filename.split('.').length <= 2;
}

function extensionOf(type: string): string {
	return type === 'message/rfc822' ? 'eml' : libmime().detectExtension(type);
}

/** A workflow may write the file under this name, so it holds no path. */
function safeName(filename: string): string {
	const name = singleLine(filename).replace(/[/\\]/g, '_').slice(-255);
	return /^\.+$/.test(name) ? '' : name;
}
