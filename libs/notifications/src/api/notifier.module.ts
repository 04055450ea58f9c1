import { Module } from '@nestjs/common';
import { AccountingModule } from '#accounting';
import { HealthModule } from '#insight';
import { MessageQueue } from '../message-queue.js';
import { NotificationPurger } from '../notification-purger.js';
import { Sender } from '../sender.js';
import { DigestWriter } from '../watching/digest-writer.js';
import { Watcher } from '../watching/watcher.js';

@Module({
  imports: [AccountingModule, HealthModule],
  providers: [MessageQueue, Watcher, DigestWriter, Sender, NotificationPurger],
  exports: [MessageQueue],
})
export class NotifierModule {}
