// Prefixes of node types. n8n puts `CUSTOM.` before a node from its custom folder, whoever wrote it.
export const OWN = 'n8n-nodes-safe-reply.';
export const BASE = 'n8n-nodes-base.';
export const LANGCHAIN = '@n8n/n8n-nodes-langchain.';

export const INBOX_TRIGGER = `${OWN}inboxTrigger`;
export const FACT_SHEET = `${OWN}factSheet`;
export const DRAFT_REPLY = `${OWN}draftReply`;
export const CITATION_GATE = `${OWN}citationGate`;
export const PROPOSE_FACTS = `${OWN}proposeFacts`;
export const REVIEW_REPLY = `${OWN}reviewReply`;

/** Matches the type of any node that can start a workflow. */
export const TRIGGER = /trigger|webhook|cron|interval|imap/i;

/** The type without its package. */
export function shortType(type: string): string {
	return type.slice(type.lastIndexOf('.') + 1);
}
