import { BASE, OWN, shortType } from './node-types';
import { isExpression, parameter, type GraphNode } from './workflow-graph';

interface MailNode {
	/** An export leaves out what is at its default: the resource, and each resource's operation. */
	resource: string;
	operations: Record<string, string>;
	/** Each as `resource:operation`. */
	sends: string[];
	reads?: string[];
}

const SEND_ONLY: MailNode = {
	resource: 'email',
	operations: { email: 'send' },
	sends: ['email:send', 'email:sendTemplate', 'email:sendAndWait'],
};

/** The nodes of n8n 2.41 that send mail with text from the workflow. */
const MAIL_NODES: Record<string, MailNode> = {
	emailSend: SEND_ONLY,
	awsSes: SEND_ONLY,
	mailgun: SEND_ONLY,
	mailjet: SEND_ONLY,
	sendInBlue: SEND_ONLY,
	gmail: {
		resource: 'message',
		operations: { message: 'send', thread: 'getAll' },
		sends: ['message:send', 'message:reply', 'message:sendAndWait', 'thread:reply'],
		reads: ['message:get', 'message:getAll', 'thread:get', 'thread:getAll'],
	},
	microsoftOutlook: {
		resource: 'message',
		operations: { message: 'send', folderMessage: 'getAll' },
		sends: ['message:send', 'message:reply', 'message:sendAndWait', 'draft:send'],
		reads: ['message:get', 'message:getAll', 'folderMessage:getAll'],
	},
	mandrill: {
		resource: 'message',
		operations: { message: 'sendTemplate' },
		sends: ['message:sendTemplate', 'message:sendHtml'],
	},
	sendGrid: { resource: 'list', operations: { mail: 'send' }, sends: ['mail:send'] },
	keap: { resource: 'company', operations: {}, sends: ['email:send'] },
};

/** Ours, n8n's, and community triggers that are named the same way. */
const MAIL_TRIGGER = /^emailReadImap|(?:inbox|imap|mail|outlook)\w{0,20}Trigger$/i;
const MAILING_LIST_TRIGGER = /^mail(?:chimp|erLite|jet)/;

/** In Send Email, Gmail and Outlook. */
const RECIPIENTS = [
	'toEmail',
	'sendTo',
	'toRecipients',
	'ccEmail',
	'bccEmail',
	'options.ccEmail',
	'options.bccEmail',
	'options.ccList',
	'options.bccList',
	'additionalFields.ccRecipients',
	'additionalFields.bccRecipients',
];

export function sendsMail(node: GraphNode): boolean {
	const isDraft =
		stockName(node) === 'microsoftOutlook' &&
		parameter(node, 'operation') === 'reply' &&
		parameter(node, 'options.saveAsDraft') === true;
	return !isDraft && possibleActions(node, 'sends').length > 0;
}

/** Whether the node's output can hold mail from a stranger. */
export function bringsMail(node: GraphNode): boolean {
	const name = shortType(node.type);
	if (MAIL_TRIGGER.test(name)) return !MAILING_LIST_TRIGGER.test(name);
	if (node.disabled) return false;
	if (node.type === `${OWN}mailbox`) return parameter(node, 'operation') !== 'saveDraft';
	return possibleActions(node, 'reads').length > 0;
}

/** Whether all its recipients are typed into the node, so that it can write to no customer. */
export function hasFixedRecipients(node: GraphNode): boolean {
	const recipients = RECIPIENTS.map((path) => parameter(node, path)).filter(Boolean);
	const replies =
		parameter(node, 'operation') === 'reply' || isExpression(parameter(node, 'operation'));
	return !replies && recipients.length > 0 && !recipients.some(isExpression);
}

export function appendsAttribution(node: GraphNode): boolean {
	const option = parameter(node, 'options.appendAttribution');
	if (option === false) return false;

	const operations = possibleActions(node, 'sends').map((action) => action.split(':')[1]);
	const version = node.typeVersion ?? Infinity;
	const name = stockName(node);
	if (version < 2 || !['emailSend', 'gmail', 'microsoftOutlook'].includes(name)) return false;
	if (operations.includes('sendAndWait')) return true;

	// Gmail shows the option for Reply too, but appends nothing there.
	if (!operations.includes('send') || name === 'microsoftOutlook') return false;
	return option === undefined ? version >= 2.1 : Boolean(option);
}

/** `gmail` for the Gmail node and for both of the tools that n8n makes of it. */
function stockName(node: GraphNode): string {
	return node.type.startsWith(BASE) ? shortType(node.type).replace(/(?:Hitl)?Tool$/, '') : '';
}

function possibleActions(node: GraphNode, kind: 'sends' | 'reads'): string[] {
	const name = stockName(node);
	if (!Object.hasOwn(MAIL_NODES, name)) return [];
	const known = MAIL_NODES[name];

	const isFirstGmail = name === 'gmail' && node.typeVersion === 1;
	const resource = parameter(node, 'resource') ?? (isFirstGmail ? 'draft' : known.resource);
	const operation = node.type.endsWith('HitlTool') ? 'sendAndWait' : parameter(node, 'operation');
	return (known[kind] ?? []).filter((action) => {
		const [itsResource, itsOperation] = action.split(':');
		return (
			couldBe(resource, itsResource) &&
			couldBe(operation ?? known.operations[itsResource], itsOperation)
		);
	});
}

function couldBe(value: unknown, wanted: string): boolean {
	return value === wanted || isExpression(value);
}
