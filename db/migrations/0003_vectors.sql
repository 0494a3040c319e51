CREATE TABLE "leases" (
	"name" text PRIMARY KEY NOT NULL,
	"holder" uuid NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "vector_progress" (
	"scope_id" bigint NOT NULL,
	"model" text NOT NULL,
	"through_seq" bigint NOT NULL,
	"scope_version" bigint NOT NULL,
	CONSTRAINT "vector_progress_scope_id_model_pk" PRIMARY KEY("scope_id","model")
);
--> statement-breakpoint
CREATE TABLE "vectors" (
	"scope_id" bigint NOT NULL,
	"model" text NOT NULL,
	"seq" bigint NOT NULL,
	"vector" bytea NOT NULL,
	CONSTRAINT "vectors_scope_id_model_seq_pk" PRIMARY KEY("scope_id","model","seq")
);
--> statement-breakpoint
ALTER TABLE "vector_progress" ADD CONSTRAINT "vector_progress_scope_id_scopes_id_fk" FOREIGN KEY ("scope_id") REFERENCES "public"."scopes"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "vectors" ADD CONSTRAINT "vectors_memory" FOREIGN KEY ("scope_id","seq") REFERENCES "public"."memories"("scope_id","seq") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "vectors_by_memory" ON "vectors" USING btree ("scope_id","seq");--> statement-breakpoint
ALTER TABLE "vectors" ALTER COLUMN "vector" SET STATISTICS 0;
