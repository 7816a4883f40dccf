export { aboutMessage, findMessage, type Message } from '../ledger/messages';
