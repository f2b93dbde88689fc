#include "core/base/draft_folder.h"

#include "core/base/error.h"
#include "core/base/files.h"

#include <cstdlib>
#include <filesystem>

namespace ringside {

namespace fs = std::filesystem;

DraftFolder::DraftFolder(std::string folder)
    : m_folder(std::move(folder)), m_draft(fs::path(m_folder) / ".ringside-XXXXXX") {
    std::error_code error;
    m_created = fs::create_directories(m_folder, error);
    if (error || mkdtemp(m_draft.data()) == nullptr) {
        throw Error("{}: cannot write: {}", m_folder, error ? error.message() : systemError());
    }
}

DraftFolder::~DraftFolder() {
    std::error_code ignored;
    fs::remove_all(m_draft, ignored);
    // It fails, as it should, unless the folder is still empty.
    if (m_created) {
        fs::remove(m_folder, ignored);
    }
}

void DraftFolder::write(const std::string& name, std::string_view content) const {
    const fs::path path = fs::path(m_draft) / name;
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    try {
        replaceFile(path, content);
    } catch (const Error& error) {
        throw Error("{}{}", (fs::path(m_folder) / name).string(),
                    std::string_view(error.what()).substr(path.string().size()));
    }
}

void DraftFolder::publish() const {
    const std::vector<fs::directory_entry> entries(fs::recursive_directory_iterator(m_draft), {});
    for (const fs::directory_entry& entry : entries) {
        const fs::path target = fs::path(m_folder) / entry.path().lexically_relative(m_draft);
        std::error_code error;
        if (entry.is_directory()) {
            fs::create_directory(target, error);
        } else {
            fs::rename(entry, target, error);
        }
        if (error) {
            throw Error("{}: cannot write: {}", target.string(), error.message());
        }
    }
}

} // namespace ringside
