// Written by `npm run api-client`.
export interface paths {
    "/v1/orders": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List and search orders, newest first
         * @description Roles: shop, viewer, finance, operator, admin.
         */
        get: operations["OrdersController_list"];
        put?: never;
        /**
         * Register an order: 201, or 200 for the same again
         * @description Roles: shop, admin.
         */
        post: operations["OrdersController_register"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/orders/{reference}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get an order
         * @description Roles: shop, viewer, finance, operator, admin.
         */
        get: operations["OrdersController_get"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Amend an order that has never been paid
         * @description Roles: shop, admin.
         */
        patch: operations["OrdersController_amend"];
        trace?: never;
    };
    "/v1/orders/{reference}/payments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add an attempt to pay, perhaps at another provider: 201, or 200 for the same again
         * @description Roles: shop, admin.
         */
        post: operations["OrdersController_addAttempt"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/orders/{reference}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel an unpaid order
         * @description Roles: shop, admin.
         */
        post: operations["OrdersController_cancel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/orders/{reference}/reconcile": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask the provider now, and return the order
         * @description Roles: shop, finance, operator, admin.
         */
        post: operations["ReconcileController_reconcile"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the feed, oldest first; nextCursor is always there to resume from
         * @description Roles: shop, viewer, finance, operator, admin.
         */
        get: operations["EventsController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        OrderRequest: {
            /** @description The id of an account in the config, or bank:{id} for a transfer to a bank account. */
            account: string;
            /** @description The provider's id of the payment or checkout. */
            providerReference?: string;
            /**
             * Format: date-time
             * @description A payment after this, by the provider's clock, is late.
             */
            expiresAt?: string;
            /** @description The shop's own reference. */
            reference: string;
            /** @example 120.00 */
            amount: string;
            /**
             * @description The part of amount that is tax.
             * @example 120.00
             */
            tax?: string;
            /** @example EUR */
            currency: string;
            /** @enum {string} */
            underpayment?: "review" | "accumulate";
            /** @enum {string} */
            overpayment?: "review" | "accept";
            /** @enum {string} */
            checkoutTotals?: "accept" | "review";
            customer?: {
                id?: string;
                email?: string;
                name?: string;
            };
            /** @description The shop has handled it already, so order.paid is never sent. Left out, that is assumed if both createdAt and the payment lie over two days before the registration. */
            fulfilled?: boolean;
            /**
             * Format: date-time
             * @description When the order was made, if that was earlier. The default is now.
             */
            createdAt?: string;
            metadata?: {
                [key: string]: unknown;
            };
        };
        /** Order */
        Order: {
            reference: string;
            account: string;
            /**
             * @description A decimal in major units.
             * @example 120.00
             */
            amount: string;
            currency: string;
            /** @enum {string} */
            status: "pending" | "authorized" | "partially_paid" | "paid" | "reversed" | "cancelled" | "expired";
            /**
             * @description What the customer was asked to pay: amount, or a checkout's total.
             * @example 120.00
             */
            due: string;
            adjustments: {
                /**
                 * @description A decimal in major units.
                 * @example 120.00
                 */
                discount: string;
                /**
                 * @description A decimal in major units.
                 * @example 120.00
                 */
                shipping: string;
                /**
                 * @description A decimal in major units.
                 * @example 120.00
                 */
                tax: string;
            };
            /**
             * @description A decimal in major units.
             * @example 120.00
             */
            paid: string;
            /**
             * @description A decimal in major units.
             * @example 120.00
             */
            refunded: string;
            /**
             * @description A decimal in major units.
             * @example 120.00
             */
            disputed: string;
            version: number;
            providerReference: string | null;
            /** Format: date-time */
            expiresAt: string | null;
            /** @enum {string} */
            underpayment: "review" | "accumulate";
            /** @enum {string} */
            overpayment: "review" | "accept";
            fulfilled: boolean;
            /** Format: date-time */
            createdAt: string;
            /** @enum {string} */
            origin: "shop" | "provider";
            customer: {
                id?: string;
                email?: string;
                name?: string;
            } | null;
            /**
             * Format: date-time
             * @description When its customer and metadata were erased, if they were.
             */
            erasedAt?: string;
            /** @description The provider's id. */
            subscription: string | null;
            metadata: {
                [key: string]: unknown;
            };
            payments: components["schemas"]["Payment"][];
        };
        /** Payment */
        Payment: {
            id: string;
            /** @enum {string} */
            status: "pending" | "failed" | "authorized" | "cancelled" | "captured" | "reversed";
            /**
             * @description A decimal in major units.
             * @example 120.00
             */
            amount: string;
            currency: string;
            account: string;
            /**
             * @description A decimal in major units.
             * @example 120.00
             */
            surcharge?: string;
            /**
             * @description A decimal in major units.
             * @example 120.00
             */
            suspense?: string;
            reason?: string;
            refunds: {
                id: string;
                status: string;
                /**
                 * @description A decimal in major units.
                 * @example 120.00
                 */
                amount: string;
                currency: string;
            }[];
            disputes: {
                id: string;
                status: string;
                /**
                 * @description A decimal in major units.
                 * @example 120.00
                 */
                amount: string;
                currency: string;
            }[];
        };
        /** Problem */
        Problem: {
            title: string;
            status: number;
            code: string;
            detail: string;
            errors?: {
                field: string;
                message: string;
            }[];
        };
        AmendOrderRequest: {
            /** @example 120.00 */
            amount?: string;
            /**
             * @description The part of amount that is tax.
             * @example 120.00
             */
            tax?: string;
            /**
             * Format: date-time
             * @description Replaces the time limit. A later one reopens an expired order.
             */
            expiresAt?: string;
            customer?: {
                id?: string;
                email?: string;
                name?: string;
            };
            metadata?: {
                [key: string]: unknown;
            };
            /** @description The amendment is refused if the order is no longer at this version. */
            version?: number;
        };
        AttemptRequest: {
            /** @description The id of an account in the config, or bank:{id} for a transfer to a bank account. */
            account: string;
            /** @description The provider's id of the payment or checkout. */
            providerReference?: string;
            /**
             * Format: date-time
             * @description A payment after this, by the provider's clock, is late.
             */
            expiresAt?: string;
        };
        /** PaidonceEvent */
        PaidonceEvent: components["schemas"]["OrderPaidEvent"] | components["schemas"]["OrderPartiallyPaidEvent"] | components["schemas"]["OrderRefundedEvent"] | components["schemas"]["OrderRefundFailedEvent"] | components["schemas"]["OrderDisputeUpdatedEvent"] | components["schemas"]["OrderPaymentReversedEvent"] | components["schemas"]["OrderPaymentRestoredEvent"] | components["schemas"]["OrderExpiredEvent"] | components["schemas"]["PaymentFailedEvent"] | components["schemas"]["CaseOpenedEvent"] | components["schemas"]["CaseResolvedEvent"] | components["schemas"]["ApprovalRequestedEvent"] | components["schemas"]["ProviderEventEvent"];
        /**
         * OrderPaidEvent
         * @description Fulfil the order. There is at most one for each order.
         */
        OrderPaidEvent: {
            /** @description The same in every copy of the event. */
            id: string;
            /** @enum {string} */
            type: "order.paid";
            /** Format: date-time */
            timestamp: string;
            /** @description Fulfil the order. There is at most one for each order. */
            data: {
                order: components["schemas"]["EventOrder"];
            };
        };
        /** EventOrder */
        EventOrder: {
            reference: string;
            account: string;
            /**
             * @description A decimal in major units.
             * @example 120.00
             */
            amount: string;
            currency: string;
            /** @enum {string} */
            status: "pending" | "authorized" | "partially_paid" | "paid" | "reversed" | "cancelled" | "expired";
            /**
             * @description What the customer was asked to pay: amount, or a checkout's total.
             * @example 120.00
             */
            due: string;
            adjustments: {
                /**
                 * @description A decimal in major units.
                 * @example 120.00
                 */
                discount: string;
                /**
                 * @description A decimal in major units.
                 * @example 120.00
                 */
                shipping: string;
                /**
                 * @description A decimal in major units.
                 * @example 120.00
                 */
                tax: string;
            };
            /**
             * @description A decimal in major units.
             * @example 120.00
             */
            paid: string;
            /**
             * @description A decimal in major units.
             * @example 120.00
             */
            refunded: string;
            /**
             * @description A decimal in major units.
             * @example 120.00
             */
            disputed: string;
            version: number;
            providerReference: string | null;
            /** Format: date-time */
            expiresAt: string | null;
            /** @enum {string} */
            underpayment: "review" | "accumulate";
            /** @enum {string} */
            overpayment: "review" | "accept";
            fulfilled: boolean;
            /** Format: date-time */
            createdAt: string;
            /** @enum {string} */
            origin: "shop" | "provider";
            customer: {
                id?: string;
                email?: string;
                name?: string;
            } | null;
            /**
             * Format: date-time
             * @description When its customer and metadata were erased, if they were.
             */
            erasedAt?: string;
            /** @description The provider's id. */
            subscription: string | null;
            metadata: {
                [key: string]: unknown;
            };
            payments: components["schemas"]["Payment"][];
            /** @description How many payments came before those listed. */
            paymentsOmitted?: number;
        };
        /**
         * OrderPartiallyPaidEvent
         * @description More has come under `underpayment: accumulate`, but not all.
         */
        OrderPartiallyPaidEvent: {
            /** @description The same in every copy of the event. */
            id: string;
            /** @enum {string} */
            type: "order.partially_paid";
            /** Format: date-time */
            timestamp: string;
            /** @description More has come under `underpayment: accumulate`, but not all. */
            data: {
                order: components["schemas"]["EventOrder"];
            };
        };
        /**
         * OrderRefundedEvent
         * @description A refund has raised `refunded`.
         */
        OrderRefundedEvent: {
            /** @description The same in every copy of the event. */
            id: string;
            /** @enum {string} */
            type: "order.refunded";
            /** Format: date-time */
            timestamp: string;
            /** @description A refund has raised `refunded`. */
            data: {
                order: components["schemas"]["EventOrder"];
                refund: {
                    id: string;
                    status: string;
                    /**
                     * @description A decimal in major units.
                     * @example 120.00
                     */
                    amount: string;
                    currency: string;
                };
            };
        };
        /**
         * OrderRefundFailedEvent
         * @description A refund has failed.
         */
        OrderRefundFailedEvent: {
            /** @description The same in every copy of the event. */
            id: string;
            /** @enum {string} */
            type: "order.refund_failed";
            /** Format: date-time */
            timestamp: string;
            /** @description A refund has failed. */
            data: {
                order: components["schemas"]["EventOrder"];
                refund: {
                    id: string;
                    status: string;
                    /**
                     * @description A decimal in major units.
                     * @example 120.00
                     */
                    amount: string;
                    currency: string;
                };
            };
        };
        /**
         * OrderDisputeUpdatedEvent
         * @description A dispute's money has changed, or its state, and then `dispute` names it.
         */
        OrderDisputeUpdatedEvent: {
            /** @description The same in every copy of the event. */
            id: string;
            /** @enum {string} */
            type: "order.dispute_updated";
            /** Format: date-time */
            timestamp: string;
            /** @description A dispute's money has changed, or its state, and then `dispute` names it. */
            data: {
                order: components["schemas"]["EventOrder"];
                dispute?: {
                    id: string;
                    status: string;
                    /**
                     * @description A decimal in major units.
                     * @example 120.00
                     */
                    amount: string;
                    currency: string;
                };
            };
        };
        /**
         * OrderPaymentReversedEvent
         * @description A paid order is no longer paid.
         */
        OrderPaymentReversedEvent: {
            /** @description The same in every copy of the event. */
            id: string;
            /** @enum {string} */
            type: "order.payment_reversed";
            /** Format: date-time */
            timestamp: string;
            /** @description A paid order is no longer paid. */
            data: {
                order: components["schemas"]["EventOrder"];
            };
        };
        /**
         * OrderPaymentRestoredEvent
         * @description It is paid again. Do not fulfil it a second time.
         */
        OrderPaymentRestoredEvent: {
            /** @description The same in every copy of the event. */
            id: string;
            /** @enum {string} */
            type: "order.payment_restored";
            /** Format: date-time */
            timestamp: string;
            /** @description It is paid again. Do not fulfil it a second time. */
            data: {
                order: components["schemas"]["EventOrder"];
            };
        };
        /**
         * OrderExpiredEvent
         * @description It ran out of time, unpaid.
         */
        OrderExpiredEvent: {
            /** @description The same in every copy of the event. */
            id: string;
            /** @enum {string} */
            type: "order.expired";
            /** Format: date-time */
            timestamp: string;
            /** @description It ran out of time, unpaid. */
            data: {
                order: components["schemas"]["EventOrder"];
            };
        };
        /**
         * PaymentFailedEvent
         * @description An attempt at an unpaid order failed or was cancelled.
         */
        PaymentFailedEvent: {
            /** @description The same in every copy of the event. */
            id: string;
            /** @enum {string} */
            type: "payment.failed";
            /** Format: date-time */
            timestamp: string;
            /** @description An attempt at an unpaid order failed or was cancelled. */
            data: {
                order: components["schemas"]["EventOrder"];
                payment: components["schemas"]["Payment"];
            };
        };
        /**
         * CaseOpenedEvent
         * @description A case has opened.
         */
        CaseOpenedEvent: {
            /** @description The same in every copy of the event. */
            id: string;
            /** @enum {string} */
            type: "case.opened";
            /** Format: date-time */
            timestamp: string;
            /** @description A case has opened. */
            data: {
                case: {
                    id: string;
                    /** @enum {string} */
                    kind: "account_mismatch" | "amount_mismatch" | "bank_difference" | "conflicting_results" | "currency_mismatch" | "delivery_failed" | "environment_mismatch" | "late_payment" | "overpayment" | "payload_conflict" | "payment_reversed" | "processing_failed" | "reference_mismatch" | "refund_failed" | "returned_twice" | "second_payment" | "settlement_difference" | "unknown_order" | "unresolved_order";
                    /** @enum {string} */
                    status: "open" | "resolved";
                    summary: string;
                    account: string | null;
                    order: string | null;
                    /**
                     * @description A decimal in major units.
                     * @example 120.00
                     */
                    amount: string | null;
                    currency: string | null;
                };
                order: components["schemas"]["EventOrder"] | null;
            };
        };
        /**
         * CaseResolvedEvent
         * @description A case was resolved, by a person or because its cause is gone.
         */
        CaseResolvedEvent: {
            /** @description The same in every copy of the event. */
            id: string;
            /** @enum {string} */
            type: "case.resolved";
            /** Format: date-time */
            timestamp: string;
            /** @description A case was resolved, by a person or because its cause is gone. */
            data: {
                case: {
                    id: string;
                    /** @enum {string} */
                    kind: "account_mismatch" | "amount_mismatch" | "bank_difference" | "conflicting_results" | "currency_mismatch" | "delivery_failed" | "environment_mismatch" | "late_payment" | "overpayment" | "payload_conflict" | "payment_reversed" | "processing_failed" | "reference_mismatch" | "refund_failed" | "returned_twice" | "second_payment" | "settlement_difference" | "unknown_order" | "unresolved_order";
                    /** @enum {string} */
                    status: "open" | "resolved";
                    summary: string;
                    account: string | null;
                    order: string | null;
                    /**
                     * @description A decimal in major units.
                     * @example 120.00
                     */
                    amount: string | null;
                    currency: string | null;
                    resolution: string;
                };
            };
        };
        /**
         * ApprovalRequestedEvent
         * @description A proposal waits for a second person.
         */
        ApprovalRequestedEvent: {
            /** @description The same in every copy of the event. */
            id: string;
            /** @enum {string} */
            type: "approval.requested";
            /** Format: date-time */
            timestamp: string;
            /** @description A proposal waits for a second person. */
            data: {
                approval: {
                    id: string;
                    kind: string;
                    summary: string;
                    proposedBy: string;
                    /** Format: date-time */
                    proposedAt: string;
                };
            };
        };
        /**
         * ProviderEventEvent
         * @description The provider sent an authentic event that no other type covers.
         */
        ProviderEventEvent: {
            /** @description The same in every copy of the event. */
            id: string;
            /** @enum {string} */
            type: "provider.event";
            /** Format: date-time */
            timestamp: string;
            /** @description The provider sent an authentic event that no other type covers. */
            data: {
                account: string;
                provider: string;
                eventId: string;
                eventType: string | null;
                /** @description As the provider sent it. Null for a viewer, and once it is no longer kept. */
                payload: unknown;
            };
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    OrdersController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The nextCursor of the page before. */
                cursor?: string;
                status?: "pending" | "authorized" | "partially_paid" | "paid" | "reversed" | "cancelled" | "expired";
                /** @description A reference or a customer's e-mail, in any case; 4 or more characters that start or end a reference, or start a payment's id; or the whole id of a checkout, refund, dispute or webhook event. */
                search?: string;
                currency?: string;
                /** @description Needs currency. */
                minAmount?: string;
                /** @description Needs currency. */
                maxAmount?: string;
                /** @description The first day of createdAt, in the config's timeZone. */
                from?: string;
                /** @description The last day of createdAt. */
                to?: string;
                account?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Order"][];
                        nextCursor: string | null;
                        /**
                         * Format: date-time
                         * @description Set if a wide search stopped at an order of this time. Older ones may match too: follow nextCursor.
                         */
                        searchedBackTo?: string;
                    };
                };
            };
            /** @description A problem. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    OrdersController_register: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["OrderRequest"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description A problem. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    OrdersController_get: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                reference: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description A problem. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    OrdersController_amend: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                reference: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AmendOrderRequest"];
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description A problem. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    OrdersController_addAttempt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                reference: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AttemptRequest"];
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description A problem. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    OrdersController_cancel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                reference: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Order"];
                };
            };
            /** @description A problem. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ReconcileController_reconcile: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                reference: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        reference: string;
                        account: string;
                        /**
                         * @description A decimal in major units.
                         * @example 120.00
                         */
                        amount: string;
                        currency: string;
                        /** @enum {string} */
                        status: "pending" | "authorized" | "partially_paid" | "paid" | "reversed" | "cancelled" | "expired";
                        /**
                         * @description What the customer was asked to pay: amount, or a checkout's total.
                         * @example 120.00
                         */
                        due: string;
                        adjustments: {
                            /**
                             * @description A decimal in major units.
                             * @example 120.00
                             */
                            discount: string;
                            /**
                             * @description A decimal in major units.
                             * @example 120.00
                             */
                            shipping: string;
                            /**
                             * @description A decimal in major units.
                             * @example 120.00
                             */
                            tax: string;
                        };
                        /**
                         * @description A decimal in major units.
                         * @example 120.00
                         */
                        paid: string;
                        /**
                         * @description A decimal in major units.
                         * @example 120.00
                         */
                        refunded: string;
                        /**
                         * @description A decimal in major units.
                         * @example 120.00
                         */
                        disputed: string;
                        version: number;
                        providerReference: string | null;
                        /** Format: date-time */
                        expiresAt: string | null;
                        /** @enum {string} */
                        underpayment: "review" | "accumulate";
                        /** @enum {string} */
                        overpayment: "review" | "accept";
                        fulfilled: boolean;
                        /** Format: date-time */
                        createdAt: string;
                        /** @enum {string} */
                        origin: "shop" | "provider";
                        customer: {
                            id?: string;
                            email?: string;
                            name?: string;
                        } | null;
                        /**
                         * Format: date-time
                         * @description When its customer and metadata were erased, if they were.
                         */
                        erasedAt?: string;
                        /** @description The provider's id. */
                        subscription: string | null;
                        metadata: {
                            [key: string]: unknown;
                        };
                        payments: components["schemas"]["Payment"][];
                        /**
                         * @description How asking went. With anything but `answered`, the order is only what we knew already.
                         * @enum {string}
                         */
                        reconciliation: "answered" | "inconclusive" | "no_status_api" | "outage" | "rate_limited" | "key_rejected" | "timeout";
                    };
                };
            };
            /** @description A problem. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    EventsController_list: {
        parameters: {
            query?: {
                limit?: number;
                /** @description The nextCursor of the page before. */
                cursor?: string;
                order?: string;
                type?: "order.paid" | "order.partially_paid" | "order.refunded" | "order.refund_failed" | "order.dispute_updated" | "order.payment_reversed" | "order.payment_restored" | "order.expired" | "payment.failed" | "case.opened" | "case.resolved" | "approval.requested" | "provider.event";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["PaidonceEvent"][];
                        nextCursor: string;
                    };
                };
            };
            /** @description A problem. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
