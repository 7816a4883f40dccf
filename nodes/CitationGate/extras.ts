import { basename } from 'node:path';
import type { IDataObject, IExecuteFunctions } from 'n8n-workflow';
import { entriesOf } from '../../src/entries';
import { assertPlainAddress } from '../../src/outgoing/reply';
import type { ExtrasSettings } from '../../src/outgoing/extras';
import { MAX_FILE_BYTES, ownerFile, type OwnerFile } from '../../src/outgoing/files';
import { assertLayout, LOGO_ID, PLAIN_LAYOUT } from '../../src/outgoing/layout';
import { Problem } from '../../src/problem';
import { readLocalFile } from '../shared/local-file';
import { badParameter, fixedText, textOf, wholeNumberIn } from '../shared/parameters';

/** These options take no expressions, so they are read once for a whole batch. */
export async function extrasSettings(
	context: IExecuteFunctions,
	options: IDataObject,
): Promise<ExtrasSettings> {
	let room = MAX_FILE_BYTES;
	const read = async (path: string, cid?: string): Promise<OwnerFile> => {
		const content = await readLocalFile(context, path, room);
		room -= content.length;
		if (room >= 0) return ownerFile(basename(path), content, cid);
		throw new Problem(
			'filesTooLarge',
			'The Logo and the Attachments have over 10 MB together. Use smaller files, or put a link in a fact.',
		);
	};

	const logoPath = fixedText(options.logo, 'Logo');
	if (logoPath && !/\.(png|jpe?g|gif)$/i.test(logoPath))
		throw badParameter('Logo', 'a PNG, JPEG or GIF file, which mail programs show');
	const layout = fixedText(options.layout, 'HTML Layout') || (logoPath ? PLAIN_LAYOUT : undefined);
	if (layout) assertLayout(layout, logoPath !== '');
	const bcc = entriesOf(fixedText(options.bcc, 'Bcc'));
	for (const address of bcc) assertPlainAddress(address, 'A Bcc address');

	const logo = logoPath ? await read(logoPath, LOGO_ID) : undefined;
	const attachments = [];
	for (const { path, fact } of ((options.attachments as IDataObject)?.files ??
		[]) as IDataObject[]) {
		attachments.push({
			file: await read(fixedText(path, "An attachment's File Path")),
			fact: textOf(fact),
		});
	}
	return {
		layout,
		logo,
		attachments,
		quoteLength: wholeNumberIn(options.quoteLength ?? 0, 'Quote the Mail', 0, 10_000),
		ccDomains: entriesOf(fixedText(options.ccDomains, 'Keep Cc For')),
		bcc,
	};
}
