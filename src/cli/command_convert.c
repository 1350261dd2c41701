#include "cli/commands.h"
#include "model/job.h"

lode_status command_convert(Session *session) {
    TRY(session_load(session, session->arguments->operands));
    console_set_activity(&session->console, "writing");
    return lode_write_dataset(session->data, &session->write, session->job);
}
