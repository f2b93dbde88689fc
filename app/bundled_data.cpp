#include "app/bundled_data.h"

#include <cstdlib>
#include <filesystem>

namespace ringside {

void useBundledData() {
    std::error_code error;
    const std::filesystem::path data =
        std::filesystem::read_symlink("/proc/self/exe", error).parent_path().parent_path() / "share/ringside/bundled";
    if (!std::filesystem::is_directory(data, error)) {
        return;
    }
    setenv("FONTCONFIG_FILE", (data / "fonts.conf").c_str(), 1);
    setenv("XKB_CONFIG_ROOT", (data / "xkb").c_str(), 1);
    setenv("XLOCALEDIR", (data / "locale").c_str(), 1);
    setenv("XCURSOR_PATH", "~/.local/share/icons:~/.icons:/usr/share/icons:/usr/share/pixmaps", 0);
    // Qt would make the same choice, and print four lines about it.
    if (std::getenv("LANG") == nullptr) {
        setenv("LC_CTYPE", "C.UTF-8", 0);
    }
    // These would load the plug-ins of another Qt, such as a Python environment's.
    unsetenv("QT_PLUGIN_PATH");
    unsetenv("QT_QPA_PLATFORM_PLUGIN_PATH");
}

} // namespace ringside
