import type { Treatment } from './mask-field';

/**
 * Every field of the items that our nodes output, with what the mask does to it. A path that
 * crosses a list stands for each member. A byte count comes out with `Bytes` after its name.
 */
export const OWN_ITEM_FIELDS: Record<string, Treatment | 'drop'> = {
	'mail.id': 'keep',
	'mail.folder': 'keep',
	'mail.uid': 'keep',
	'mail.handle': 'keep',
	'mail.receivedAt': 'keep',
	'mail.size': 'keep',
	'mail.attempt': 'keep',
	'mail.test': 'keep',
	'mail.migrated': 'keep',
	'mail.from.address': 'maskAddress',
	'mail.from.name': 'drop',
	'mail.replyTo.address': 'maskAddress',
	'mail.replyTo.name': 'drop',
	'mail.to.address': 'maskAddress',
	'mail.to.name': 'drop',
	'mail.cc.address': 'maskAddress',
	'mail.cc.name': 'drop',
	'mail.subject': 'scrub',
	'mail.date': 'keep',
	// The sender writes these, and some mail programs put the address into them.
	'mail.messageId': 'drop',
	'mail.references': 'drop',
	'mail.text': 'byteCount',
	'mail.fullText': 'byteCount',
	'mail.truncated': 'keep',
	'mail.notice.reason': 'keep',
	'mail.attachments.name': 'drop',
	'mail.attachments.contentType': 'drop',
	'mail.attachments.size': 'keep',
	'mail.authentication.spf': 'keep',
	'mail.authentication.dkim': 'keep',
	'mail.authentication.dmarc': 'keep',

	'gate.verdict': 'keep',
	'gate.mode': 'keep',
	'gate.approvalId': 'keep',
	'gate.repaired': 'keep',
	'gate.rules': 'keep',
	'gate.to': 'maskAddress',
	'gate.subject': 'scrub',
	'gate.body': 'byteCount',

	'send.status': 'keep',
	'send.mode': 'keep',
	'send.reason': 'scrub',
	'send.replyId': 'keep',

	'readback.verdict': 'keep',
	'readback.evidence': 'keep',
	'readback.reason': 'scrub',
	'readback.approvedBytes': 'keep',
	'readback.landedBytes': 'keep',
	'readback.addedBytes': 'keep',
	'readback.removedBytes': 'keep',
};
