export type { Address, Attachment, Authentication, Mail, ReadOptions } from './message';
export type { NoticeReason } from './notice-reasons';
export { readMail } from './read-mail';
