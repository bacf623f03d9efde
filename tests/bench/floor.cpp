// The floor against which speed is stated: one core visits every field of the same JSON with simdjson On-Demand, in
// 1 MB chunks that are already in memory. Prints the seconds of each pass.

#include <simdjson.h>

#include <chrono>
#include <iostream>
#include <vector>

namespace {

namespace json = simdjson::ondemand;
constexpr std::size_t chunkBytes = 1 << 20;

/// Cuts a list, or an object, between the values of its top level.
void appendChunks(const char* path, std::vector<simdjson::padded_string>& chunks) {
    const simdjson::padded_string text = simdjson::padded_string::load(path).value();
    std::string chunk;
    char opening = 0;
    int depth = 0;
    bool inString = false;
    bool escaped = false;
    for (const char c : std::string_view(text)) {
        chunk.push_back(c);
        if (inString) {
            inString = escaped || c != '"';
            escaped = !escaped && c == '\\';
        } else if (c == '"') {
            inString = true;
        } else if (c == '[' || c == '{') {
            opening = depth++ == 0 ? c : opening;
        } else if (c == ']' || c == '}') {
            --depth;
        } else if (c == ',' && depth == 1 && chunk.size() >= chunkBytes) {
            chunk.back() = opening == '[' ? ']' : '}';
            chunks.emplace_back(chunk);
            chunk.assign(1, opening);
        }
    }
    chunks.emplace_back(chunk);
}

/// Scalars are located but not converted, which makes the floor as low as it can be.
std::size_t visit(json::value value) {
    std::size_t bytes = 0;
    switch (value.type()) {
    case json::json_type::object:
        for (auto field : value.get_object())
            bytes += visit(field.value());
        return bytes;
    case json::json_type::array:
        for (auto element : value.get_array())
            bytes += visit(element.value());
        return bytes;
    default:
        return value.raw_json_token().size();
    }
}

} // namespace

int main(int argc, char** argv) {
    if (argc < 3) {
        std::cerr << "Usage: npulens-floor PASSES FILE.json...\n";
        return 2;
    }
    try {
        std::vector<simdjson::padded_string> chunks;
        for (int index = 2; index < argc; ++index)
            appendChunks(argv[index], chunks);
        json::parser parser;
        for (int pass = std::stoi(argv[1]); pass > 0; --pass) {
            const auto start = std::chrono::steady_clock::now();
            std::size_t bytes = 0;
            for (const simdjson::padded_string& chunk : chunks) {
                json::document document = parser.iterate(chunk);
                bytes += visit(document.get_value());
            }
            std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << ' ' << bytes
                      << '\n';
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
