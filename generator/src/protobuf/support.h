#include <google/protobuf/text_format.h>
namespace tenon::protobuf {
inline void print(std::ostream& out, const google::protobuf::Message& message) {
    std::string text;
    google::protobuf::TextFormat::PrintToString(message, &text);
    out << text;
}
inline std::optional<std::string> taken(std::string* released) {
    const std::unique_ptr<std::string> owner(released);
    return owner ? std::optional(std::move(*owner)) : std::nullopt;
}
inline std::string* given(std::optional<std::string> text) { return text ? new std::string(std::move(*text)) : nullptr; }
template <class Map>
auto get(const Map& map, const typename Map::key_type& key) {
    const auto found = map.find(key);
    const auto* value = found == map.end() ? nullptr : &found->second;
    if constexpr (std::is_same_v<typename Map::mapped_type, std::string>) return value ? std::optional<std::string_view>(*value) : std::nullopt;
    else return value;
}
template <class Map>
const auto& at(const Map& map, const typename Map::key_type& key) {
    const auto found = map.find(key);
    if (found == map.end()) throw std::out_of_range("the map has no such key");
    return found->second;
}
template <class Map>
void insert(Map& map, const typename Map::key_type& key, const typename Map::mapped_type& value) { map[key] = value; }
}  // namespace tenon::protobuf
