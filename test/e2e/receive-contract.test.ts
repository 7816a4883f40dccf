import { receiveContract } from '../flows/receive/contract';
import { startDovecot } from './support';

describe('receiving from Dovecot', () => receiveContract(startDovecot));
