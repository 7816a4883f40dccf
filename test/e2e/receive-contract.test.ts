import { receiveContract } from '../flows/receive/contract';
import { startDovecot } from '../../testkit/real';

describe('receiving from Dovecot', () => receiveContract(startDovecot));
