// A test double of NCCL, built as libnccl.so.2. It answers as a non-blocking communicator does while it is busy.
#include <nccl.h>

ncclResult_t ncclGroupEnd(void) { return ncclInProgress; }
ncclResult_t ncclCommFinalize(ncclComm_t comm) { return comm ? ncclInProgress : ncclInvalidArgument; }
