export { OrdersApiModule } from './orders-api.module.js';
export { OrdersService } from './orders.service.js';
