DROP INDEX "memories_by_store";--> statement-breakpoint
CREATE INDEX "memories_by_store" ON "memories" USING btree ("store_id","seq","bars","assessed","confidence","expires_at");