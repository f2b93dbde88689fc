#pragma once

namespace ringside {

/// Has glibc keep freed memory for the next analysis, since fresh pages cost more than most passes over them. To be
/// called before any thread starts.
void keepFreedMemory();

} // namespace ringside
