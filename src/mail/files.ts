import { libmime } from './libraries';
import { singleLine } from './mime/headers';
import { isInlineText, isMultipart, leavesOf, type Part } from './mime/part';

export interface MailFile {
	name: string;
	contentType: string;
	content: Buffer;
}

/** Every part but the body text. Inline text that has a file name is listed as well as shown. */
export function filesOf(root: Part): MailFile[] {
	return leavesOf(root)
		.filter((part) => !(isInlineText(part) || isMultipart(part)) || part.filename)
		.map((part, index) => ({
			name: safeName(part.filename) || `attachment-${index + 1}.${extensionOf(part.type)}`,
			contentType: part.type,
			content: part.content,
		}));
}

function extensionOf(type: string): string {
	return type === 'message/rfc822' ? 'eml' : libmime().detectExtension(type);
}

/** A workflow may write the file under this name, so it holds no path. */
function safeName(filename: string): string {
	const name = singleLine(filename).replace(/[/\\]/g, '_').slice(-255);
	return /^\.+$/.test(name) ? '' : name;
}
