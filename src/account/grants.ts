import { domainToASCII } from 'node:url';
import { Problem } from '../problem';

const GRANT_LABELS = {
	read: 'Read',
	organize: 'Organize',
	draft: 'Draft',
	send: 'Send',
	review: 'Review',
	erase: 'Erase',
} as const;

export type Grant = keyof typeof GRANT_LABELS;

export interface Permissions {
	/** The credential's name, for messages. */
	credential: string;
	grants: string[];
	/** Empty allows every folder; likewise `domains`. */
	folders: string[];
	domains: string[];
}

/** Every operation of every node, with the grant it needs. Null marks one that has no mailbox. */
export const OPERATIONS = {
	'inboxTrigger.receive': 'read',
	'inboxTrigger.organize': 'organize',
	'factSheet.load': null,
	'factSheet.preview': null,
	'factSheet.approved': 'read',
	'draftReply.plan': null,
	'citationGate.check': null,
	'reviewReply.decide': 'review',
	'sendReply.dryRun': 'read',
	'sendReply.draft': 'draft',
	'sendReply.live': 'send',
	'sentReadback.reply': 'read',
	'sentReadback.unverified': 'read',
	'sentReadback.message': 'read',
	'auditTrail.mask': null,
	'auditTrail.record': 'read',
	'auditTrail.verify': null,
	'auditTrail.export': 'read',
	'auditTrail.erase': 'erase',
	'replyLedger.list': 'read',
	'replyLedger.digest': 'read',
	'replyLedger.watermarks': 'read',
	'replyLedger.resetWatermark': 'read',
	'replyLedger.replay': 'read',
	'replyLedger.dismiss': 'read',
	'replyLedger.setRetention': 'organize',
	'replyLedger.resolve': 'send',
	'replyLedger.pause': 'read',
	'replyLedger.resume': 'send',
	'replyLedger.allowFooter': 'send',
	'rehearsal.count': 'read',
	'rehearsal.run': 'read',
	'proposeFacts.import': 'read',
	'proposeFacts.tidy': 'read',
	'proposeFacts.translate': 'read',
	'proposeFacts.learn': 'read',
	'desk.view': 'read',
	'desk.decide': 'review',
	'mailbox.list': 'read',
	'mailbox.search': 'read',
	'mailbox.read': 'read',
	'mailbox.getAttachment': 'read',
	'mailbox.saveDraft': 'draft',
	'mailbox.flag': 'organize',
	'mailbox.move': 'organize',
} as const satisfies Record<string, Grant | null>;

export type Operation = keyof typeof OPERATIONS;

export interface Target {
	folder?: string;
	recipient?: string;
}

export class Denial extends Problem {}

export function isOperation(name: string): name is Operation {
	return Object.hasOwn(OPERATIONS, name);
}

export function undeclaredOperation(): Denial {
	return new Denial(
		'undeclaredOperation',
		'This operation has no declared grant, so it is refused. Choose one from the list in the node.',
	);
}

export function grantDenial({ credential, grants }: Permissions, grant: Grant): Denial | null {
	if (grants.includes(grant)) return null;
	const label = GRANT_LABELS[grant];
	return new Denial(
		`no${label}Grant`,
		`The credential "${credential}" may not ${grant}. Add ${label} under its Allowed Operations.`,
	);
}

/** The one decision, for runs and pickers alike. Null means allowed. */
export function denial(
	permissions: Permissions,
	operation: string,
	{ folder, recipient }: Target = {},
): Denial | null {
	const grant = isOperation(operation) ? OPERATIONS[operation] : null;
	if (!grant) return undeclaredOperation();
	const ungranted = grantDenial(permissions, grant);
	if (ungranted) return ungranted;
	const { credential, folders, domains } = permissions;
	if (folder !== undefined && folders.length && !folders.some((it) => sameFolder(it, folder))) {
		return new Denial(
			'folderNotAllowed',
			`The credential "${credential}" may use only these folders: ${folders.join(', ')}. Choose one of them, or add this one under its Allowed Folders.`,
		);
	}
	if (
		recipient !== undefined &&
		domains.length &&
		!domains.map(domainOf).includes(domainOf(recipient))
	) {
		return new Denial(
			'recipientNotAllowed',
			`The credential "${credential}" may not write to this recipient's domain. Add it under its Allowed Recipient Domains.`,
		);
	}
	return null;
}

export function assertAllowed(permissions: Permissions, operation: string, target?: Target): void {
	const denied = denial(permissions, operation, target);
	if (denied) throw denied;
}

/** Only INBOX is case-insensitive (RFC 9051, 5.1). */
export function folderName(path: string): string {
	return path.toUpperCase() === 'INBOX' ? 'INBOX' : path;
}

function sameFolder(one: string, other: string): boolean {
	return folderName(one) === folderName(other);
}

function domainOf(address: string): string {
	const domain = address.slice(address.lastIndexOf('@') + 1).toLowerCase();
	return domainToASCII(domain) || domain;
}
