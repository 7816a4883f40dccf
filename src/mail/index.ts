export type { Address, Attachment, Authentication, Mail, Notice, ReadOptions } from './message';
export { isDoubtful, type NoticeReason } from './notice-reasons';
export { readMail } from './read-mail';
