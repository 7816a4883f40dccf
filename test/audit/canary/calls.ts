import type { Operation } from '../../../src/account/grants';
import { CONFIRMED } from '../../../testkit/reply-chain';
import { FACTS } from '../../../testkit/set-model';
import { ADDRESS, ALL_OF_IT, BODY, NAME } from './canary';

export interface Call {
	/** Parameters with which the operation works, given a fitting item. */
	good: object;
	/** Changes that make it bad input. Where it has no parameter, its credential is made bad. */
	bad?: object;
	/** It needs a Fact Sheet node before it. */
	afterFacts?: boolean;
	hasModel?: boolean;
	/** It is the operation only for an item with no mail. */
	noMail?: boolean;
}

/** The Desk's are no calls of a node, but pages. */
export type NodeOperation = Exclude<Operation, `desk.${string}`>;

const quick = { waitSeconds: 0 };
const asksModel = { bad: { since: ALL_OF_IT }, hasModel: true };

/** How to call each operation. The node's type is the part of the name before the dot. */
export const CALLS: Record<NodeOperation, Call> = {
	'inboxTrigger.receive': { good: {}, bad: { startFrom: 'date', startDate: ALL_OF_IT } },
	'inboxTrigger.organize': { good: { afterwards: 'flag' }, bad: { afterwards: 'move' } },
	'factSheet.load': { good: CONFIRMED, bad: { factsText: `Confidential: ${ALL_OF_IT}` } },
	'factSheet.preview': { good: { ...CONFIRMED, operation: 'preview' }, bad: { factsText: ' ' } },
	'factSheet.approved': { good: { factSource: 'approved' }, noMail: true },
	'draftReply.plan': {
		good: {},
		bad: { options: { factBudget: ALL_OF_IT } },
		afterFacts: true,
		hasModel: true,
	},
	'reviewReply.decide': {
		good: { text: ALL_OF_IT, reviewer: NAME },
		bad: { decision: `={{ ${JSON.stringify(NAME)} }}` },
	},
	'rehearsal.count': { ...asksModel, good: { operation: 'count' } },
	'rehearsal.run': { ...asksModel, afterFacts: true, good: { operation: 'run' } },
	'proposeFacts.learn': { ...asksModel, good: { operation: 'learn' } },
	'proposeFacts.import': {
		...asksModel,
		good: { operation: 'import', factSource: 'text', factsText: ALL_OF_IT, sourceName: NAME },
		bad: { sourceName: '' },
	},
	'proposeFacts.tidy': { good: { operation: 'tidy' }, hasModel: true },
	'proposeFacts.translate': {
		...asksModel,
		good: { operation: 'translate' },
		bad: { language: `={{ ${JSON.stringify(NAME)} }}` },
	},
	'citationGate.check': {
		good: { factSource: 'text', factsText: FACTS },
		bad: { options: { validHours: ALL_OF_IT } },
	},
	'sendReply.dryRun': { good: { mode: 'dryRun' }, bad: { options: { witness: ALL_OF_IT } } },
	'sendReply.draft': { good: { mode: 'draft' }, bad: { options: { maxPerDay: ALL_OF_IT } } },
	'sendReply.live': {
		good: { mode: 'live', options: { sentCopy: 'never', maxPerCorrespondent: 100 } },
		bad: { options: { witness: ALL_OF_IT } },
	},
	'sentReadback.reply': {
		good: { operation: 'reply', options: quick },
		bad: { options: { waitSeconds: ALL_OF_IT } },
	},
	'sentReadback.unverified': {
		good: { operation: 'unverified' },
	},
	'sentReadback.message': {
		good: {
			operation: 'message',
			messageId: `<elsewhere.${ADDRESS}>`,
			expectedText: BODY,
			options: { ...quick, expectedTo: ADDRESS, expectedSubject: NAME },
		},
		bad: { options: { waitSeconds: ALL_OF_IT } },
	},
	'auditTrail.mask': {
		good: { operation: 'mask' },
		bad: { fields: { field: [{ path: `{{ ${ALL_OF_IT} }}`, treatment: 'keep' }] } },
	},
	'auditTrail.record': {
		good: { operation: 'record', correspondent: `${NAME} <${ADDRESS}>` },
		bad: { fields: { field: [{ path: ALL_OF_IT, treatment: 'pseudonym' }] } },
	},
	'auditTrail.verify': { good: { operation: 'verify' }, bad: { anchor: ALL_OF_IT } },
	'auditTrail.export': {
		good: { operation: 'export', filters: { correspondent: ADDRESS } },
		bad: { filters: { correspondent: ADDRESS, since: ALL_OF_IT } },
	},
	'auditTrail.erase': {
		good: { operation: 'erase', address: ADDRESS },
		bad: { address: `${NAME} ${BODY}` },
	},
	'replyLedger.list': { good: { operation: 'list' }, bad: { limit: ALL_OF_IT } },
	'replyLedger.digest': { good: { operation: 'digest' }, bad: { hours: ALL_OF_IT } },
	'replyLedger.watermarks': { good: { operation: 'watermarks' } },
	'replyLedger.resetWatermark': {
		good: { operation: 'resetWatermark' },
		bad: { watermarkId: ALL_OF_IT },
	},
	'replyLedger.replay': { good: { operation: 'replay' }, bad: { messageId: ALL_OF_IT } },
	'replyLedger.dismiss': { good: { operation: 'dismiss' }, bad: { messageId: ALL_OF_IT } },
	'replyLedger.allowFooter': { good: { operation: 'allowFooter' }, bad: { messageId: ALL_OF_IT } },
	'replyLedger.setRetention': {
		good: { operation: 'setRetention' },
		bad: { retentionDays: ALL_OF_IT },
	},
	'replyLedger.resolve': { good: { operation: 'resolve' }, bad: { messageId: ALL_OF_IT } },
	'replyLedger.pause': { good: { operation: 'pause' } },
	'replyLedger.resume': { good: { operation: 'resume' } },
	'mailbox.list': { good: { operation: 'list' }, bad: { page: ALL_OF_IT } },
	'mailbox.search': {
		good: { operation: 'search', filters: { from: ADDRESS, text: BODY } },
		bad: { filters: { from: ADDRESS, since: ALL_OF_IT } },
	},
	'mailbox.read': { good: { operation: 'read' }, bad: { handle: ALL_OF_IT } },
	'mailbox.getAttachment': {
		good: { operation: 'getAttachment', attachment: `${NAME}.txt` },
		bad: { attachment: ALL_OF_IT },
	},
	'mailbox.saveDraft': {
		good: { operation: 'saveDraft' },
		bad: { draftSource: 'text', handle: ALL_OF_IT, text: ALL_OF_IT },
	},
	'mailbox.flag': { good: { operation: 'flag' }, bad: { handle: ALL_OF_IT } },
	'mailbox.move': { good: { operation: 'move', toFolder: 'Drafts' }, bad: { handle: ALL_OF_IT } },
};
