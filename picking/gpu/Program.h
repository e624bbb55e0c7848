#pragma once

#include "picking/gpu/Gl.h"

#include <glm/glm.hpp>

#include <string_view>

namespace bw {

/// Two shaders from the resources, linked. They may `#include "file"` from the same folder.
class Program {
public:
    /// `variant`, if given, is defined as a macro in both. A failure is recorded in `status`, so
    /// that whoever makes many programs asks once.
    Program(Status& status, const char* vertexFile, const char* fragmentFile,
            const char* variant = nullptr);

    /// Must come before `set`.
    void use() const;

    // A name that the shaders do not use is ignored.
    void set(const char* name, bool value) const;
    void set(const char* name, GLuint value) const;
    void set(const char* name, double value) const;
    void set(const char* name, const glm::vec2& value) const;
    void set(const char* name, const glm::vec3& value) const;
    void set(const char* name, const glm::vec4& value) const;
    void set(const char* name, const glm::mat3& value) const;

    /// `name` is a string literal, and `source` a `GlTexture` or a `GlTable`.
    template <class Source>
    void sample(const char* name, const Source& source)
    {
        activateUnitOf(name);
        source.bind();
    }

private:
    GLint locationOf(const char* name) const;
    void activateUnitOf(const char* name);

    GlObject m_program{GlObject::Kind::Program};
    /// By texture unit.
    std::vector<std::string_view> m_samplers;
};

} // namespace bw
