// Where each input's output goes, and the places where it must not.
#pragma once

#include <map>

#include "cli/files/file_list.hpp"
#include "cli/files/file_options.hpp"
#include "host/files/output_file.hpp"

namespace mdpc::internal::cli {

/// Throws if DEST is one of the directories that are to be mirrored, or lies in one.
void refuse_mirror_in_its_tree(const FileOptions& options);

/// The "place" of an output is its real path, if no link lies between it and DEST or its input's argument.
class OutputPlan {
 public:
  /// Brings the outputs of all earlier files into being.
  using FinishEarlier = std::function<void()>;

  /// Throws if two arguments would have one output.
  OutputPlan(const FileOptions& options, const FileList& list);

  /// Nothing for an input that the list has already had. Throws if the output is not to be written there.
  std::optional<Destination> destination_of(const ListedFile& file, const FinishEarlier& finish_earlier);

  /// The same for a directory of a mirror.
  std::string mirror_of(const ListedFile& directory, const FinishEarlier& finish_earlier);

 private:
  using Claim = std::pair<std::size_t, std::size_t>;  ///< The hash of a place, and the index of an input.

  std::string output_of(const ListedFile& file) const;
  std::filesystem::path place_of(const ListedFile& file) const;
  std::span<const Claim> claims_near(const std::filesystem::path& place) const;
  void refuse_clash_of_arguments(const Claim& claim) const;
  bool is_repeat(const ListedFile& file, const FinishEarlier& finish_earlier) const;
  void confine(const ListedFile& file, const std::filesystem::path& real);

  const FileOptions& options_;
  const FileList& list_;
  std::filesystem::path real_dest_;
  std::map<std::size_t, std::filesystem::path> real_trees_;  ///< By their indices.
  std::vector<Claim> claims_;                                ///< Sorted.
  std::map<std::size_t, std::size_t> diverted_;              ///< The claims of outputs that a link has led elsewhere.
};

}  // namespace mdpc::internal::cli
