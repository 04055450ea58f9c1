export { EVENT_SCHEMAS } from './event-schemas.js';
export { OutboxApiModule } from './outbox-api.module.js';
export { RelayModule } from './relay.module.js';
