import type { ReplyFile } from '../outgoing/reply';
import { singleLine } from '../mail/mime/headers';
import type { Part } from '../mail/mime/part';
import { digestOf } from '../outgoing/files';
import type { Difference } from './comparison';

/** Takes each approved file's part out of `parts`. Name and bytes must both be the approved ones. */
export function compareFiles(files: ReplyFile[], parts: Set<Part>): Difference[] {
	return files.flatMap(({ name, digest }): Difference[] => {
		const named = [...parts].filter(
			({ filename }) => singleLine(filename).normalize('NFC') === singleLine(name).normalize('NFC'),
		);
		const same = named.find(({ content }) => digestOf(content) === digest);
		parts.delete(same ?? named[0]);
		if (same) return [];
		return named.length
			? [{ kind: 'attachment', detail: `The file ${name} has other content than was approved.` }]
			: [{ kind: 'missingPart', detail: `The file ${name} is gone.` }];
	});
}
