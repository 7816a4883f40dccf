/** Mock mail servers and sample mail. Nothing here needs Jest or n8n. */
export { loopbackCertificate } from './certificate';
export { addFooter, editText, type Filter, rewriteLinks } from './gateway-filters';
export type { MockAccount } from './imap/account';
export { type ImapFault, type MockImap, startMockImap } from './imap/server';
export * from './mail-server';
export { mailboxCredential } from './mailbox-credential';
export { buildMessage, newsletter, question, questions, type Sample } from './messages';
export { type MockSmtp, type SmtpFault, startMockSmtp, type Submitted } from './smtp/server';
export { sleep, until } from './until';
