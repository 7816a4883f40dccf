import { Problem } from '../../problem';
import type { MaskField, Treatment } from './mask-field';
import { OWN_ITEM_FIELDS } from './own-item-fields';

/** One output field, from the first of `paths` that the item has: each format names it its own way. */
function field(as: string, treatment: Treatment, ...paths: string[]): MaskField[] {
	return (paths.length > 0 ? paths : [as]).map((path) => ({ path, treatment, as }));
}

const safeReply = Object.entries(OWN_ITEM_FIELDS).flatMap(([path, treatment]) => {
	if (treatment === 'drop') return [];
	return field(treatment === 'byteCount' ? `${path}Bytes` : path, treatment, path);
});

/** Email Trigger (IMAP): Simple, Resolved and Raw. */
const imap = [
	field('uid', 'keep', 'attributes.uid'),
	// In the Simple format this is the header as the sender wrote it.
	field('date', 'scrub'),
	field('from', 'maskAddress', 'from.text', 'from'),
	field('to', 'maskAddress', 'to.text', 'to'),
	field('cc', 'maskAddress', 'cc.text', 'cc'),
	field('replyTo', 'maskAddress', 'replyTo.text', 'metadata.reply-to'),
	field('subject', 'scrub'),
	field('textBytes', 'byteCount', 'textPlain', 'text'),
	field('htmlBytes', 'byteCount', 'textHtml', 'html'),
	field('rawBytes', 'byteCount', 'raw'),
].flat();

/** Gmail and Gmail Trigger, simplified or not. Simplified headers keep the sender's spelling. */
const gmail = [
	field('id', 'keep'),
	field('threadId', 'keep'),
	// Label names are left out, since people name labels after their correspondents.
	field('labelIds', 'keep', 'labelIds', 'labels.id'),
	field('sizeEstimate', 'keep'),
	field('internalDate', 'keep'),
	field('date', 'scrub'),
	field('from', 'maskAddress', 'from.text', 'from', 'From', 'FROM'),
	field('to', 'maskAddress', 'to.text', 'to', 'To', 'TO'),
	field('cc', 'maskAddress', 'cc.text', 'cc', 'Cc', 'CC'),
	field('bcc', 'maskAddress', 'bcc.text', 'bcc', 'Bcc', 'BCC'),
	field('replyTo', 'maskAddress', 'replyTo.text'),
	field('subject', 'scrub', 'subject', 'Subject', 'SUBJECT'),
	field('textBytes', 'byteCount', 'text'),
	field('htmlBytes', 'byteCount', 'html'),
	field('rawBytes', 'byteCount', 'raw'),
].flat();

/** Microsoft Outlook and its trigger: Simplified, Raw and Select Included Fields. */
const outlook = [
	field('id', 'keep'),
	field('conversationId', 'keep'),
	field('receivedDateTime', 'keep'),
	field('sentDateTime', 'keep'),
	field('hasAttachments', 'keep'),
	field('importance', 'keep'),
	field('isRead', 'keep'),
	field('isDraft', 'keep'),
	field('success', 'keep'),
	field('from', 'maskAddress', 'from', 'sender'),
	field('to', 'maskAddress', 'to', 'toRecipients'),
	field('cc', 'maskAddress', 'ccRecipients'),
	field('bcc', 'maskAddress', 'bccRecipients'),
	field('replyTo', 'maskAddress'),
	field('subject', 'scrub'),
	field('bodyBytes', 'byteCount', 'body.content'),
].flat();

/** Send Email outputs the SMTP server's answer, or `error` under Continue On Fail. */
const sendEmail = [
	field('from', 'maskAddress', 'envelope.from'),
	field('to', 'maskAddress', 'envelope.to'),
	field('accepted', 'maskAddress'),
	field('rejected', 'maskAddress'),
	field('messageSize', 'keep'),
	field('response', 'scrub'),
	field('error', 'scrub', 'error', 'error.message'),
].flat();

export const PRESETS = { safeReply, imap, gmail, outlook, sendEmail };

export type PresetName = keyof typeof PRESETS;

export function presetFields(name: string, { subject } = { subject: true }): MaskField[] {
	if (!Object.hasOwn(PRESETS, name)) {
		const known = Object.keys(PRESETS).join(', ');
		throw new Problem('mask-preset-unknown', `There is no such preset. Use one of: ${known}.`);
	}
	return PRESETS[name as PresetName].filter(({ path }) => subject || !/subject$/i.test(path));
}
